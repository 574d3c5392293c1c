"""The least that makes an .xlsx or .ods file. Digits are stored as numbers, as a spreadsheet stores them."""

import io
import zipfile
from xml.sax.saxutils import escape

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name, text in parts.items():
            book.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def xlsx(rows, far_cell=None, sheets=("Sheet1",)):
    """Every sheet has the same rows. `far_cell` is the address of one more number."""

    def cell(text):
        if text == "#DIV/0!":
            return f'<c t="e"><f>1/0</f><v>{text}</v></c>'
        return f"<c><v>{text}</v></c>" if text.isdigit() else f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    data += f'<row><c r="{far_cell}"><v>1</v></c></row>' if far_cell else ""
    listed = "".join(f'<sheet name="{name}" r:id="a"/>' for name in sheets)
    link = f'<Relationships><Relationship Id="a" Type="{RELATION}/{{}}" Target="{{}}"/></Relationships>'
    return _zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/a.xml"),
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        }
    )


def ods(rows):
    def cell(text):
        kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(text)}</text:p></table:table-cell>"

    data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Sheet1">{data}</table:table>',
        }
    )


WORKBOOKS = {"xlsx": xlsx, "ods": ods}
