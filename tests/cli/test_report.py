"""report.html, read back as XML."""

import base64
import re
import struct
import zlib
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest


def read_page(out):
    return ElementTree.parse(out / "report.html").getroot()


def text_of(element):
    return "".join(element.itertext())


def table_after(page, caption):
    elements = list(page.iter())
    start = next(i for i, e in enumerate(elements) if e.tag == "b" and e.text == caption)
    table = next(e for e in elements[start:] if e.tag == "table")
    head, *rows = [[text_of(cell) for cell in row] for row in table]
    return pd.DataFrame(rows, columns=head).set_index(head[0])


def levels_of(image):
    """Decode a PNG image of one byte a pixel, checking its checksums."""
    png = base64.b64decode(image.get("href").removeprefix("data:image/png;base64,"), validate=True)
    chunks, at = {}, 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4], "big")
        assert zlib.crc32(png[at + 4 : end]) == int.from_bytes(png[end : end + 4], "big")
        chunks[png[at + 4 : at + 8]] = png[at + 8 : end]
        at = end + 4
    width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
    lines = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8)
    return lines.reshape(height, width + 1)[:, 1:]


def test_the_page_stands_alone(paper_run):
    page = read_page(paper_run[0])
    assert not list(page.iter("script"))
    links = [e.get(key) for e in page.iter() for key in ("href", "src") if e.get(key)]
    assert links
    assert all(link.startswith(("#", "data:")) for link in links)
    assert len(list(page.iter("figure"))) == 8
    assert (paper_run[0] / "report.html").stat().st_size < 1e6


def test_tables_agree_with_the_csv_files(paper_run):
    out = paper_run[0]
    page = read_page(out)
    metrics = pd.read_csv(out / "metrics.csv", index_col="target")
    scaled = metrics.query("units == 'scaled' and subset == 'all'")
    table = table_after(page, "Table 1.").astype(float)
    assert len(table) == 18
    assert np.allclose(table.RMSE, scaled.rmse[table.index], rtol=0.006, atol=0)
    assert np.allclose(table["R²"], scaled.r2[table.index], atol=1e-5)

    table = table_after(page, "Table 2.").astype(float)
    matrix = pd.read_csv(out / "sensitivity.csv", index_col=0)
    assert table.shape == (29, 18)
    assert np.allclose(table, matrix.loc[table.index, table.columns], rtol=0.006, atol=0)

    ranking = pd.read_csv(out / "ranking.csv")
    assert list(table_after(page, "Table 3.").index) == list(ranking.variable)
    status = table_after(page, "Table 4.")["PCREM-15"]
    assert set(status.index[status == "retrieved"]) == {"CH3CH2O", "CH3CHOH"}
    assert list(table_after(page, "Table 5.")["ANN-closed"]) == ["2", "3", "7"]
    assert list(table_after(page, "Table 6.")["Reactions directly closed, %"]) == ["87", "80", "53"]


def test_the_first_map_is_the_temperature_field(paper_run, poolfire_sample):
    cells = pd.DataFrame(dict(np.load(poolfire_sample))).query("0.69 < t < 0.71")
    field = cells.pivot(index="y", columns="x", values="T").to_numpy()[::-1]
    levels = levels_of(next(read_page(paper_run[0]).iter("image")))
    assert levels.shape == (150, 150)
    assert np.corrcoef(levels.ravel(), field.ravel())[0, 1] > 0.9999


def test_three_dimensions_are_cut_across_the_shortest(reduce_quickly, columns, tmp_path):
    x, y, z = (a.ravel() for a in np.meshgrid(np.arange(30), np.arange(7), np.arange(20)))
    box = {name: values[: x.size] for name, values in columns.items() if name != "t"}
    reduce_quickly(box | {"x": x, "y": y, "z": z}, "--set=refit=false")
    page = read_page(tmp_path / "out")
    assert "at y = 3, from 600 rows" in text_of(page)
    assert levels_of(next(page.iter("image"))).shape == (20, 30)


def test_names_stay_text(reduce_quickly, columns, tmp_path):
    name = "<i>a&'b\""
    odd = {key: columns[key] for key in ("t", "x", "y", "T", "O2", "C2H5OH")}
    odd |= {name: columns["CO"], "<u>": columns["D"]}
    reduce_quickly(odd, "--variables", f"T,O2,C2H5OH,{name}")
    page = read_page(tmp_path / "out")
    assert not list(page.iter("i")) + list(page.iter("u"))
    assert name in table_after(page, "Table 4.").index
    assert name in [e.text for e in page.iter("text")]
    assert "<u>" in text_of(page)


@pytest.mark.parametrize("value", [0.0, 0.01])
def test_a_constant_species_breaks_no_figure(reduce_quickly, columns, tmp_path, value):
    constant = np.full_like(columns["T"], value)
    reduce_quickly(columns | {"AR": constant, "S_AR": 0 * constant}, "--keep=17")
    assert not re.search(r"\b(nan|inf)\b", (tmp_path / "out/report.html").read_text())
    assert table_after(read_page(tmp_path / "out"), "Table 1.")["R²"]["AR"] == "\N{EN DASH}"


def test_500_species_of_noise_give_a_bounded_page(reduce_quickly, tmp_path):
    random = np.random.default_rng(0)
    names = ["x", "y", "T"] + [f"C{n}H{2 * n}" for n in range(1, 501)]
    noise = {name: random.random(3000, dtype=np.float32) for name in names}
    flags = ["--set=steps=2", "--set=sensitivity_rows=4", "--set=refit=false"]
    reduce_quickly(noise, "--pcs=4", *flags)
    assert (tmp_path / "out/report.html").stat().st_size < 3e6
    assert "Shown: 100 of 501 targets" in text_of(read_page(tmp_path / "out"))
