/* ---- bytes.c: bytes, which lie in memory as ASCII strings do ---- */

static lucid_str *make_bytes(lucid_context *context, const void *bytes, int64_t size) {
    lucid_str *data = new_text(context, context->bytes_info, size, size);
    put_bytes(bytes_of(data), bytes, size);
    return data;
}

lucid_str *lucid_str_encode(lucid_context *context, lucid_str *text) {
    return make_bytes(context, bytes_of(text), text->size);
}
lucid_str *lucid_bytes_decode(lucid_context *context, lucid_str *data) {
    return str_from_utf8(context, bytes_of(data), data->size);
}

lucid_str *lucid_bytes_from_list(lucid_context *context, lucid_list *items) {
    return make_bytes(context, items->items, items->length);
}
int64_t lucid_bytes_compare(lucid_context *context, lucid_str *a, lucid_str *b) {
    return lucid_str_compare(context, a, b);
}
int64_t lucid_bytes_hash(lucid_context *context, lucid_str *data) { return lucid_str_hash(context, data); }

lucid_str *lucid_bytes_slice(lucid_context *context, lucid_str *data, int64_t start, int64_t stop) {
    return make_bytes(context, bytes_of(data) + start, stop - start);
}

lucid_str *lucid_bytes_concat(lucid_context *context, lucid_str *a, lucid_str *b) {
    return concatenate(context, context->bytes_info, a, b);
}

int64_t lucid_bytes_find(lucid_context *context, lucid_str *data, lucid_str *part, int64_t start, int64_t stop) {
    return lucid_str_find(context, data, part, start, stop);
}

void lucid_bytes_append_to(lucid_context *context, lucid_list *items, lucid_str *data) {
    if (data->size == 0) return;
    lucid_list_reserve(context, items, data->size);
    put_str(items->items + items->length, data);
    items->length += data->size;
}

int64_t lucid_bytes_valid_prefix(lucid_context *context, lucid_str *data) {
    (void)context;
    const unsigned char *bytes = bytes_of(data);
    int64_t offset = 0;
    while (offset < data->size) {
        offset += ascii_blocks(bytes + offset, data->size - offset);
        for (int64_t end = smaller(offset + 32, data->size); offset < end;) {
            int width = utf8_check(bytes + offset, data->size - offset);
            if (width < 0) return offset;
            offset += width;
        }
    }
    return offset;
}
