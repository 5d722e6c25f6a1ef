"""Files that the page's JavaScript decodes for Python. Each goes by its digest."""

# Those that a call waits for, and what each was decoded to.
awaited: dict[str, bytes] = {}
decoded: dict[str, bytes] = {}


class NotDecodedError(Exception):
    """The call must be made again once the file with this digest is decoded."""


def decoded_by_page(data: bytes) -> bytes:
    import hashlib

    if (digest := hashlib.sha256(data).hexdigest()) not in decoded:
        awaited[digest] = data
        raise NotDecodedError(digest)
    return decoded[digest]


def forget() -> None:
    awaited.clear()
    decoded.clear()
