/* ---- str.c: making, indexing and comparing strings ---- */

enum { STR_INDEX_STRIDE = 16 };

LUCID_INLINE unsigned char *bytes_of(lucid_str *text) { return (unsigned char *)text + sizeof *text; }
LUCID_INLINE bool is_all_ascii(const lucid_str *text) { return text->length == text->size; }

LUCID_INLINE lucid_str *retain_str(lucid_str *text) {
    text->header.count++;
    return text;
}

LUCID_INLINE void release_str(lucid_context *context, lucid_str *text) {
    if (--text->header.count == 0) free_str(context, text);
}

LUCID_INLINE lucid_str *ascii_character(lucid_context *context, unsigned char code) {
    return retain_str((lucid_str *)(void *)&context->characters[code]);
}

/* The caller writes the bytes. A `str` of one byte must then go through `finish_str`. */
LUCID_INLINE lucid_str *new_text(lucid_context *context, uint32_t info, int64_t size, int64_t length) {
    lucid_str *text = allocate(context, str_block_size(size, (info & LUCID_ROOMY) != 0));
    *text = (lucid_str){{1, info}, length, size, 0, NULL};
    return text;
}

static lucid_str *new_str(lucid_context *context, int64_t size, int64_t length) {
    return new_text(context, context->str_info, size, length);
}

static lucid_str *finish_str(lucid_context *context, lucid_str *text) {
    if (text->size != 1) return text;
    lucid_str *character = ascii_character(context, bytes_of(text)[0]);
    free_str(context, text);
    return character;
}

static lucid_str *make_str(lucid_context *context, const void *bytes, int64_t size, int64_t length) {
    if (size == 0) return retain_str(context->empty_str);
    if (size == 1) return ascii_character(context, *(const unsigned char *)bytes);
    lucid_str *text = new_str(context, size, length);
    memcpy(bytes_of(text), bytes, (size_t)size);
    return text;
}

static lucid_str *str_from_utf8(lucid_context *context, const void *bytes, int64_t size) {
    return make_str(context, bytes, size, utf8_length(bytes, size));
}

/* Words and keys are short, and their sizes are too random for a branch on one to be predicted. So a text of up to this
 * size is handled as two words, which may overlap. Below 8 bytes both reach back before it, to what is at worst the
 * header of the string. */
enum { SHORT_TEXT = 16 };

/* The word that ends where the text does, with zeros before the text. */
LUCID_INLINE uint64_t last_word(const unsigned char *bytes, int64_t size) {
    static const unsigned char masks[16] = {0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255};
    return (uint64_t)(load_word(bytes + size - 8) & load_word(masks + smaller(size, 8)));
}

LUCID_INLINE uint64_t first_word(const unsigned char *bytes, int64_t size) { return last_word(bytes, smaller(size, 8)); }

/* The part of `text` between two byte offsets. */
static lucid_str *str_part(lucid_context *context, lucid_str *text, int64_t from, int64_t to) {
    const unsigned char *bytes = bytes_of(text) + from;
    int64_t size = to - from, length = is_all_ascii(text) ? size : utf8_length(bytes, size);
    if (size < 2 || size > SHORT_TEXT) return make_str(context, bytes, size, length);
    lucid_str *part = new_str(context, size, length);
    memcpy(bytes_of(part) + smaller(size, 8) - 8, bytes + smaller(size, 8) - 8, 8);
    memcpy(bytes_of(part) + size - 8, bytes + size - 8, 8);
    /* That is the field which the copies may have reached. */
    part->index = NULL;
    return part;
}

LUCID_INLINE int64_t skip_code_points(lucid_str *text, int64_t offset, int64_t count) {
    for (; count > 0; count--) offset += utf8_width(bytes_of(text)[offset]);
    return offset;
}

/* An append leaves the offsets that are known as they are. */
LUCID_NOINLINE static void extend_index(lucid_context *context, lucid_str *text, int64_t count) {
    struct lucid_str_index *index = text->index;
    int64_t known = index == NULL ? 1 : index->count, capacity = index == NULL ? 0 : index->capacity;
    if (count > capacity) {
        int64_t grown = larger(text->length / STR_INDEX_STRIDE + 1, capacity * 2);
        index =
            reallocate(context, index, index == NULL ? 0 : str_index_block_size(capacity), str_index_block_size(grown));
        index->capacity = grown;
        index->offsets[0] = 0;
        text->index = index;
    }
    for (; known < count; known++)
        index->offsets[known] = skip_code_points(text, index->offsets[known - 1], STR_INDEX_STRIDE);
    index->count = count;
}

static int64_t find_offset(lucid_context *context, lucid_str *text, int64_t position) {
    int64_t mark = position / STR_INDEX_STRIDE;
    if (position == text->length) return text->size;
    if (mark == 0) return skip_code_points(text, 0, position);
    if (text->index == NULL || mark >= text->index->count) extend_index(context, text, mark + 1);
    return skip_code_points(text, text->index->offsets[mark], position % STR_INDEX_STRIDE);
}

/* The byte offset of a position from 0 to the length. */
LUCID_INLINE int64_t offset_of(lucid_context *context, lucid_str *text, int64_t position) {
    return LUCID_LIKELY(is_all_ascii(text)) ? position : find_offset(context, text, position);
}

int64_t lucid_str_code_at(lucid_context *context, lucid_str *text, int64_t index) {
    if (LUCID_LIKELY(is_all_ascii(text))) return bytes_of(text)[index];
    return utf8_decode(bytes_of(text) + find_offset(context, text, index));
}

lucid_str *lucid_str_from_code(lucid_context *context, int64_t code) {
    if (LUCID_LIKELY(code < LUCID_CHARACTERS)) return ascii_character(context, (unsigned char)code);
    unsigned char bytes[4];
    return make_str(context, bytes, utf8_encode(bytes, (uint32_t)code), 1);
}

lucid_str *lucid_str_get(lucid_context *context, lucid_str *text, int64_t index) {
    return lucid_str_from_code(context, lucid_str_code_at(context, text, index));
}

lucid_str *lucid_str_slice(lucid_context *context, lucid_str *text, int64_t start, int64_t stop) {
    if (stop - start == text->length) return retain_str(text);
    int64_t from = offset_of(context, text, start);
    return make_str(context, bytes_of(text) + from, offset_of(context, text, stop) - from, stop - start);
}

/* Both lie in strings. */
LUCID_INLINE bool are_same_bytes(const unsigned char *left, const unsigned char *right, int64_t size) {
    if (size > SHORT_TEXT) return memcmp(left, right, (size_t)size) == 0;
    return ((first_word(left, size) ^ first_word(right, size)) | (last_word(left, size) ^ last_word(right, size))) == 0;
}

bool lucid_str_eq(lucid_context *context, lucid_str *a, lucid_str *b) {
    (void)context;
    if (a == b || a->size != b->size) return a == b;
    return are_same_bytes(bytes_of(a), bytes_of(b), a->size);
}

lucid_str *lucid_str_between(lucid_context *context, lucid_str *text, int64_t start, int64_t stop) {
    return str_part(context, text, start, stop);
}

bool lucid_str_is_between(lucid_context *context, lucid_str *text, int64_t start, int64_t stop, lucid_str *part) {
    (void)context;
    return stop - start == part->size && are_same_bytes(bytes_of(text) + start, bytes_of(part), part->size);
}

/* UTF-8 orders as its code points do. */
int64_t lucid_str_compare(lucid_context *context, lucid_str *a, lucid_str *b) {
    (void)context;
    int64_t order = memcmp(bytes_of(a), bytes_of(b), (size_t)smaller(a->size, b->size));
    if (order == 0) order = a->size - b->size;
    return (order > 0) - (order < 0);
}

LUCID_INLINE uint64_t mix_word(uint64_t hash, uint64_t word) {
    limb high, low = multiply_add(hash ^ word, LUCID_TABLE_SPREAD, 0, &high);
    return high ^ low;
}

static int64_t compute_hash(lucid_str *text) {
    const unsigned char *bytes = bytes_of(text);
    int64_t size = text->size;
    uint64_t hash = mix_word(~(uint64_t)size * LUCID_TABLE_SPREAD, first_word(bytes, size));
    for (int64_t offset = 8; offset < size - 8; offset += 8) hash = mix_word(hash, (uint64_t)load_word(bytes + offset));
    return text->hash = (int64_t)(mix_word(hash, last_word(bytes, size)) >> 2 | 1);
}

int64_t lucid_str_hash(lucid_context *context, lucid_str *text) {
    (void)context;
    return text->hash != 0 ? text->hash : compute_hash(text);
}
