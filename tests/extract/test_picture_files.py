import io

from PIL import Image, ImageDraw

from paperread.extract.picture_files import save_picture


def png(colour):
    output = io.BytesIO()
    Image.new("L", (8, 8), colour).save(output, "PNG")
    return output.getvalue()


def shade(path):
    with Image.open(path) as image:
        return image.getpixel((0, 0))


def test_our_own_picture_is_replaced(tmp_path):
    paths = {save_picture(tmp_path, "figure-1", png(colour)) for colour in (10, 20)}
    assert paths == set(tmp_path.iterdir()) == {tmp_path / "figure-1.png"}
    assert shade(tmp_path / "figure-1.png") == 20


def test_a_picture_that_was_drawn_on_is_kept(tmp_path):
    path = save_picture(tmp_path, "figure-1", png(10))
    with Image.open(path) as image:
        ImageDraw.Draw(image).point((0, 0), 99)
        image.save(path)
    fresh = [save_picture(tmp_path, "figure-1", png(colour)) for colour in (10, 20)]
    assert fresh == [tmp_path / "figure-1.1.png"] * 2
    assert (shade(path), shade(fresh[0])) == (99, 20)


def test_nothing_is_written_through_a_link(tmp_path):
    target = save_picture(tmp_path, "elsewhere", png(10))
    (tmp_path / "figure-1.png").symlink_to(target)
    assert shade(save_picture(tmp_path, "figure-1", png(20))) == 20
    assert shade(target) == 10
