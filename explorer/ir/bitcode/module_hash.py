"""Replaces the hash of a ThinLTO module, from which the link names its promoted statics."""

import hashlib

from explorer.ir.bitcode import bitstream

_MODULE_BLOCK, _UNABBREVIATED, _HASH_RECORD, _WORDS = 8, 3, 17, 5
_CHUNK_BITS, _MORE, _MOST_CHUNKS = 6, 32, 7


def with_hash_of(name: bytes, bitcode: bytes) -> bytes:
    """The bitcode, with a hash that depends on `name` alone. Bitcode without one stays as it is."""
    data, digest = bytearray(bitcode), hashlib.blake2b(name, digest_size=8).digest()
    for block in bitstream.top_blocks(bitcode):
        if block.id == _MODULE_BLOCK:
            # The hash is the module's last record, and this is room for it and for the padding.
            tail = slice(max(block.start, block.end - 320) // 8, block.end // 8)
            bits = _rehashed(int.from_bytes(data[tail], "little"), block.abbreviation_width, digest)
            data[tail] = bits.to_bytes(tail.stop - tail.start, "little")
    return bytes(data)


def _rehashed(bits: int, width: int, digest: bytes) -> int:
    """Writes as many bits as the old record took, so that no offset in the file moves."""
    head = _UNABBREVIATED | (_HASH_RECORD | _WORDS << _CHUNK_BITS) << width
    head_bits = width + 2 * _CHUNK_BITS
    for at in range(bits.bit_length()):
        if bits >> at & (1 << head_bits) - 1 != head:
            continue
        start = at + head_bits
        if (chunks := _chunks_of_last_record(bits >> start)) >= 2 * _MOST_CHUNKS + 3:
            spare = chunks - 2 * _MOST_CHUNKS
            # Names take only the first two words.
            words = (int.from_bytes(digest[:4]), int.from_bytes(digest[4:]), 0, 0, 0)
            lengths = (_MOST_CHUNKS, _MOST_CHUNKS, spare // 3, (spare + 1) // 3, (spare + 2) // 3)
            bits &= (1 << start) - 1
            for word, length in zip(words, lengths, strict=True):
                for left in reversed(range(length)):
                    bits |= (word % _MORE | (_MORE if left else 0)) << start
                    word, start = word // _MORE, start + _CHUNK_BITS
            break
    return bits


def _chunks_of_last_record(bits: int) -> int:
    """How many chunks five numbers take here. Zero if more than the block's end follows them."""
    chunks = words = 0
    while words < _WORDS:
        words += not bits & _MORE
        bits, chunks = bits >> _CHUNK_BITS, chunks + 1
    return 0 if bits else chunks
