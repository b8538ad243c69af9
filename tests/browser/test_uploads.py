"""An upload's whole life in the real app."""

from benchmarks.harness import settle

TABLE = b"x,class\n" + b"1,=A\n2,=A\n3,=A\n5,B\n6,B\n7,B\n" * 50_000  # over the 1 MB that Starlette would put on disk


def upload(page, index, data):
    page.locator("input[type=file]").nth(index).set_input_files({"name": "mine.csv", "mimeType": "", "buffer": data})


def test_an_upload_is_private_survives_a_trip_and_goes_on_reset(visit):
    page = visit("your-data")
    upload(page, 0, TABLE)
    page.get_by_text("300,000 rows × 2 columns").wait_for()
    settle(page)
    assert "mine" not in page.url
    assert visit(page.url.rpartition("/")[2]).get_by_text("178 rows × 15 columns").is_visible()

    upload(page, 1, b"X\n3.5\n")
    with page.expect_download() as download:
        page.get_by_text("Download 1 prediction as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == '3.5,"\'=A",0.952574,0.047426'

    page.locator(".bl-next").click()
    page.get_by_role("heading", name="Practice", exact=True).wait_for()
    page.go_back()
    page.get_by_text("300,000 rows × 2 columns").wait_for()
    settle(page)
    page.get_by_role("button", name="Reset").click()
    page.get_by_text("178 rows × 15 columns").wait_for()
    assert page.get_by_text("mine.csv").count() == 0


def test_a_file_over_the_limit_is_refused_in_plain_sight(visit, tmp_path):
    (path := tmp_path / "large.csv").write_bytes(bytes(51_000_000))
    page = visit("your-data")
    page.locator("input[type=file]").first.set_input_files(path)
    assert page.get_by_text("must be 50.0MB or smaller").bounding_box()["width"] > 100
