/* ---- str_search.c: finding, replacing and splitting ----
 *
 * Searches run over the bytes, where a match can only begin at the start of a code point. */

/* Tries `places` starting places from `start`, moving by `step`, which is 1 or -1. A rolling hash keeps it linear. */
static const unsigned char *search_by_hash(const unsigned char *start, int64_t places, int step,
                                           const unsigned char *part, int64_t size) {
    /* The hash reads in the direction of the search, so the byte that leaves always has the highest weight. */
    const uint64_t base = 1000003, modulus = 4294967291u;
    int64_t leaving = step > 0 ? 0 : size - 1, entering = step > 0 ? size : -1;
    uint64_t wanted = 0, hash = 0, weight = 1;
    for (int64_t offset = leaving; offset != entering; offset += step) {
        wanted = (wanted * base + part[offset]) % modulus;
        hash = (hash * base + start[offset]) % modulus;
        weight = weight * base % modulus;
    }
    for (;; start += step) {
        if (hash == wanted && memcmp(start, part, (size_t)size) == 0) return start;
        if (--places == 0) return NULL;
        hash = (hash * base + start[entering] + (modulus - weight) * start[leaving]) % modulus;
    }
}

/* The first or, with a `step` of -1, the last offset of `part` between two offsets, or -1. */
LUCID_INLINE int64_t search_bytes(lucid_str *text, lucid_str *part, int64_t from, int64_t to, int step) {
    const unsigned char *bytes = bytes_of(text), *wanted = bytes_of(part), *found;
    int64_t size = part->size, last = to - size, begin = step > 0 ? from : last, compared = 0;
    for (int64_t at = begin; from <= at && at <= last; at += step) {
        if (size == 0) return at;
        if (step > 0 && bytes[at] != wanted[0]) {
            if ((found = memchr(bytes + at, wanted[0], (size_t)(last - at + 1))) == NULL) return -1;
            at = found - bytes;
        }
        if (bytes[at] != wanted[0] || bytes[at + size - 1] != wanted[size - 1]) continue;
        if (size <= 2 || memcmp(bytes + at, wanted, (size_t)size) == 0) return at;
        /* Text that keeps almost matching would take quadratic time. */
        if ((compared += size) > 32 * ((at - begin) * step + size)) {
            found = search_by_hash(bytes + at, (step > 0 ? last - at : at - from) + 1, step, wanted, size);
            return found == NULL ? -1 : found - bytes;
        }
    }
    return -1;
}

static int64_t search_forwards(lucid_str *text, lucid_str *part, int64_t from, int64_t to) {
    return search_bytes(text, part, from, to, 1);
}

bool lucid_str_has_at(lucid_context *context, lucid_str *text, lucid_str *part, int64_t index) {
    int64_t offset = offset_of(context, text, index);
    return part->size <= text->size - offset &&
           memcmp(bytes_of(text) + offset, bytes_of(part), (size_t)part->size) == 0;
}

int64_t lucid_str_find(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop) {
    int64_t from = offset_of(context, text, start),
            found = search_forwards(text, part, from, offset_of(context, text, stop));
    return found < 0 || is_all_ascii(text) ? found : start + utf8_length(bytes_of(text) + from, found - from);
}

int64_t lucid_str_find_last(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop) {
    int64_t to = offset_of(context, text, stop),
            found = search_bytes(text, part, offset_of(context, text, start), to, -1);
    return found < 0 || is_all_ascii(text) ? found : stop - utf8_length(bytes_of(text) + found, to - found);
}

int64_t lucid_str_count(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop) {
    int64_t count = 0, from = offset_of(context, text, start), to = offset_of(context, text, stop), found;
    for (; (found = search_forwards(text, part, from, to)) >= 0; count++) from = found + part->size;
    return count;
}

int64_t lucid_str_skip_among(lucid_context *context, lucid_str *text, int64_t start, lucid_str *chars) {
    const unsigned char *bytes = bytes_of(text);
    int64_t from = offset_of(context, text, start), offset = from;
    while (offset < text->size && memchr(bytes_of(chars), bytes[offset], (size_t)chars->size) != NULL) offset++;
    return start + offset - from;
}

int64_t lucid_str_skip_flagged(lucid_context *context, lucid_str *text, int64_t flags) {
    (void)context;
    const unsigned char *next = bytes_of(text);
    int64_t position = 0;
    for (; position < text->length && (lucid_unicode_flags(utf8_decode(next)) & flags) != 0; position++)
        next += utf8_width(*next);
    return position;
}

lucid_str *lucid_str_replace(lucid_context *context, lucid_str *text, lucid_str *old, lucid_str *with, int64_t limit) {
    int64_t count = 0, from = 0, found;
    for (; count != limit && (found = search_forwards(text, old, from, text->size)) >= 0; count++)
        from = found + old->size;
    if (count == 0) return retain_str(text);
    int64_t size = text->size - count * old->size + checked_product(context, count, with->size);
    lucid_str *replaced = new_str(context, size, text->length + count * (with->length - old->length));
    unsigned char *out = bytes_of(replaced);
    for (from = 0; count > 0; count--, from = found + old->size) {
        found = search_forwards(text, old, from, text->size);
        out = put_str(put_bytes(out, bytes_of(text) + from, found - from), with);
    }
    put_bytes(out, bytes_of(text) + from, text->size - from);
    return finish_str(context, replaced);
}

void lucid_str_split(lucid_context *context, lucid_list *pieces, lucid_str *text, lucid_str *separator, int64_t limit) {
    int64_t from = 0, found;
    for (; limit != 0 && (found = search_forwards(text, separator, from, text->size)) >= 0; limit--) {
        append_str(context, pieces, str_part(context, text, from, found));
        from = found + separator->size;
    }
    append_str(context, pieces, str_part(context, text, from, text->size));
}

/* The offset at which a run of white space ends, or a run of anything else. */
LUCID_INLINE int64_t skip_run(lucid_str *text, int64_t offset, bool of_space) {
    const unsigned char *bytes = bytes_of(text);
    while (offset < text->size) {
        if (LUCID_LIKELY(bytes[offset] > ' ' && bytes[offset] < 0x80)) {
            if (of_space) break;
            offset++;
        } else {
            if (((lucid_unicode_flags(utf8_decode(bytes + offset)) & UNICODE_SPACE) != 0) != of_space) break;
            offset += utf8_width(bytes[offset]);
        }
    }
    return offset;
}

void lucid_str_split_spaces(lucid_context *context, lucid_list *pieces, lucid_str *text, int64_t limit) {
    for (int64_t from = skip_run(text, 0, true); from < text->size; limit--) {
        int64_t to = limit == 0 ? text->size : skip_run(text, from, false);
        append_str(context, pieces, str_part(context, text, from, to));
        from = skip_run(text, to, true);
    }
}

void lucid_str_split_lines(lucid_context *context, lucid_list *pieces, lucid_str *text) {
    const unsigned char *bytes = bytes_of(text);
    int64_t ascii_end = is_all_ascii(text) ? text->size : 0;
    for (int64_t from = 0, to; from < text->size; from = to) {
        const unsigned char *end = memchr(bytes + from, '\n', (size_t)(text->size - from));
        to = end == NULL ? text->size : end + 1 - bytes;
        if (ascii_end < from) ascii_end = from + ascii_blocks(bytes + from, text->size - from);
        append_str(context, pieces,
                   to <= ascii_end ? make_str(context, bytes + from, to - from, to - from)
                                   : str_part(context, text, from, to));
    }
}

lucid_str *lucid_str_strip_spaces(lucid_context *context, lucid_str *text) {
    const unsigned char *bytes = bytes_of(text);
    int64_t from = skip_run(text, 0, true), to = text->size;
    while (to > from) {
        int64_t last = to - 1;
        while (is_continuation(bytes[last])) last--;
        if ((lucid_unicode_flags(utf8_decode(bytes + last)) & UNICODE_SPACE) == 0) break;
        to = last;
    }
    return to - from == text->size ? retain_str(text) : str_part(context, text, from, to);
}

/* The top bit of the least significant byte that is below `limit`, which is at most 128, and perhaps of later ones. */
LUCID_INLINE uint64_t bytes_below(uint64_t word, uint64_t limit) {
    const uint64_t ones = UINT64_MAX / 255;
    return (word - ones * limit) & ~word & ones * 128;
}

LUCID_INLINE uint64_t bytes_equal_to(uint64_t word, uint64_t byte) {
    return bytes_below(word ^ UINT64_MAX / 255 * byte, 1);
}

int64_t lucid_str_skip_plain(lucid_context *context, lucid_str *text, int64_t start) {
    (void)context;
    const unsigned char *bytes = bytes_of(text);
#if LUCID_GNU && defined(__SSE2__)
    typedef char lanes __attribute__((vector_size(16)));
    typedef unsigned char unsigned_lanes __attribute__((vector_size(16)));
    for (; start < text->size; start += 16) {
        /* The last load ends with the text, and may begin in its header. A bit above those of its bytes marks the
         * end. */
        int64_t excess = larger(start + 16 - text->size, 0);
        unsigned_lanes block;
        memcpy(&block, bytes + start - excess, 16);
        lanes stops = (lanes)((block < ' ') | (block == '"') | (block == '\\') | (block == 127));
        unsigned found = ((unsigned)__builtin_ia32_pmovmskb128(stops) | 1u << 16) >> excess;
        if (found != 1u << 16) return start + __builtin_ctz(found);
    }
#endif
    for (; !is_big_endian() && start + 8 <= text->size; start += 8) {
        uint64_t word = (uint64_t)load_word(bytes + start);
        uint64_t found =
            bytes_below(word, ' ') | bytes_equal_to(word, '"') | bytes_equal_to(word, '\\') | bytes_equal_to(word, 127);
        if (found != 0) return start + word_bit_length(found & (0 - found)) / 8 - 1;
    }
    for (; start < text->size; start++) {
        if (bytes[start] < ' ' || bytes[start] == '"' || bytes[start] == '\\' || bytes[start] == 127) break;
    }
    return start;
}
