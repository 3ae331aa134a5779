"""Stand-ins for pictures: JPEGs whose segments are right, around bytes that draw nothing."""

from random import Random

from tankards.model.basics.pictures import picture_of


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def jpeg(number=0, size=2000, width=800, height=600, metadata=b""):
    """A JPEG of about `size` bytes, which no packing makes smaller."""
    frame = b"\x08" + height.to_bytes(2) + width.to_bytes(2) + b"\x01\x01\x11\x00"
    scan = Random(number).randbytes(size).replace(b"\xff", b"\xff\x00")
    header = segment(0xC0, frame) + segment(0xDA, b"\x01\x01\x00\x00\x3f\x00")
    return b"\xff\xd8" + metadata + header + scan + b"\xff\xd9"


def stored(app, number=0, **options):
    """Store a picture, and give its id."""
    picture = picture_of(jpeg(number, **options))
    app.store.pictures.put(picture, int(app.clock()))
    return picture.id


def pick(user, label, data):
    field = user.find(label, "input")
    return user.run(user.app.taps.get(field.attributes["data-file"]).given(data))
