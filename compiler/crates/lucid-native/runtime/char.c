/* ---- char.c: the primitives on single code points ---- */

int64_t lucid_char_flags(lucid_context *context, int64_t code) {
    (void)context;
    return lucid_unicode_flags((uint32_t)code);
}

int64_t lucid_char_decimal(lucid_context *context, int64_t code) {
    (void)context;
    return lucid_unicode_decimal((uint32_t)code);
}

lucid_str *lucid_char_case(lucid_context *context, int64_t code, int64_t mapping) {
    uint32_t mapped[3];
    unsigned char bytes[3 * 4];
    int length = lucid_unicode_case(mapped, (uint32_t)code, (uint32_t)mapping), size = 0;
    for (int index = 0; index < length; index++) size += utf8_encode(bytes + size, mapped[index]);
    return make_str(context, bytes, size, length);
}
