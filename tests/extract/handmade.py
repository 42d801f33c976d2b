"""PDFs and archives built byte by byte, for what TeX will not produce."""

import io
import tarfile

LINE = "The quick brown fox jumps over the lazy dog and then runs home again."


def text_at(text, x=72, y=700, size=10):
    return f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET\n"


def paragraph(count=5, y=680):
    return "".join(text_at(LINE, y=y - 12 * index) for index in range(count))


def stream(content, head=""):
    return f"<< {head} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf_bytes(contents, extra=(), resources="", trailer=""):
    """One page for each content stream. The objects in `extra` are numbered from 4."""
    first = 4 + len(extra)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(contents)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>",
        *extra,
    ]
    for content in contents:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << /F1 3 0 R >> {resources} >> >>"
        )
        objects.append(stream(content))
    parts, offsets, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, start=1):
        offsets.append(f"{size:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    count = len(objects) + 1
    parts += [f"xref\n0 {count}\n0000000000 65535 f \n", *offsets]
    parts.append(f"trailer\n<< /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{size}\n%%EOF\n")
    return "".join(parts).encode("latin-1")


def write_pdf(folder, *contents, **options):
    path = folder / "made.pdf"
    path.write_bytes(pdf_bytes(contents, **options))
    return path


def write_archive(folder, files, mode="w:gz"):
    """`files` maps each name to its text, or to a TarInfo without content."""
    path = folder / "source"
    with tarfile.open(path, mode) as archive:
        for name, content in files.items():
            if isinstance(content, tarfile.TarInfo):
                archive.addfile(content)
                continue
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def document(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )
