# FilmTrust on PostgreSQL. Settings come from a file named .env: see docs/deploying.md.
services:
  site:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    # On loopback only: the site believes its proxy's headers, so nobody may go around the proxy.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://filmtrust@database/filmtrust
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    depends_on:
      database: {condition: service_healthy}

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # Keeps failing rows and statements, which can hold trust values, out of its log.
    command: postgres -c log_error_verbosity=terse -c log_min_error_statement=panic
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: filmtrust
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=filmtrust]
      interval: 5s
      retries: 20

volumes:
  data:
  database:
