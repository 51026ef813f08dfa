/* ---- unicode.c: looking code points up in the generated table. The interpreter links this too. ---- */

static const unicode_record *record_of(uint32_t code) {
    /* The last run that starts at or before the code point. Each ASCII character has a run of its own. */
    size_t found = code;
    if (code >= 128) {
        found = 0;
        for (size_t count = sizeof unicode_runs / sizeof *unicode_runs; count > 1; count -= count / 2) {
            if (unicode_runs[found + count / 2] >> UNICODE_RECORD_BITS <= code) found += count / 2;
        }
    }
    return &unicode_records[unicode_runs[found] & ((1u << UNICODE_RECORD_BITS) - 1)];
}

uint32_t lucid_unicode_flags(uint32_t code) { return record_of(code)->flags; }
int32_t lucid_unicode_decimal(uint32_t code) { return record_of(code)->decimal; }

/* Writes one to three code points, and gives their number. */
int32_t lucid_unicode_case(uint32_t *mapped, uint32_t code, uint32_t mapping) {
    int32_t difference = record_of(code)->cases[mapping], count = 0;
    if (difference < UNICODE_EXPANSION) {
        mapped[0] = code + (uint32_t)difference;
        return 1;
    }
    const uint16_t *expansion = unicode_expansions[difference - UNICODE_EXPANSION];
    for (; count < 3 && expansion[count] != 0; count++) mapped[count] = expansion[count];
    return count;
}
