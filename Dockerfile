FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/filmtrust \
    && /opt/filmtrust/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/filmtrust /opt/filmtrust
RUN useradd --uid 1000 --user-group --no-create-home filmtrust \
    && install -d -o filmtrust -g filmtrust -m 700 /data
ENV PATH=/opt/filmtrust/bin:$PATH FILMTRUST_DATA_DIR=/data
USER filmtrust
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["filmtrust"]
CMD ["serve", "--host", "0.0.0.0"]
