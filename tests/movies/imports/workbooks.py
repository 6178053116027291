"""Writes the smallest workbooks that a spreadsheet program would open."""

from datetime import date
from xml.sax.saxutils import escape

from tests.movies.imports.samples import zipped

OPEN_XML = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{OPEN_XML}/spreadsheetml/2006/main"'
RELATIONS = f"{OPEN_XML}/officeDocument/2006/relationships"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(sheets, hidden=(), last_row=""):
    """`sheets` has the rows of each sheet by its name."""
    files, listed, links = {}, "", []
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        links.append((f"r{number}", "worksheet", f"worksheets/sheet{number}.xml"))
        body = "".join(f"<row>{''.join(map(_xlsx_cell, row))}</row>" for row in rows) + last_row
        sheet = f"<worksheet {MAIN}><sheetData>{body}</sheetData></worksheet>"
        files[f"xl/worksheets/sheet{number}.xml"] = sheet
    book = f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    return zipped(
        files
        | {
            "[Content_Types].xml": f'<Types xmlns="{OPEN_XML}/package/2006/content-types"/>',
            "_rels/.rels": _relationships([("r", "officeDocument", "xl/workbook.xml")]),
            "xl/workbook.xml": book,
            "xl/styles.xml": f"<styleSheet {MAIN}>{styles}</styleSheet>",
            "xl/_rels/workbook.xml.rels": _relationships(links),
        }
    )


def _relationships(links):
    body = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for name, kind, target in links
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{body}</Relationships>'


def _xlsx_cell(value):
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    if isinstance(value, date):
        return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    return f"<c><v>{value}</v></c>"


def ods(sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(_ods_row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def _ods_row(row):
    return f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>"


def _ods_cell(value):
    if isinstance(value, str):
        kind = '"string"'
    elif isinstance(value, date):
        kind = f'"date" office:date-value="{value}"'
    else:
        kind = f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"
