/* ---- zone.c: the local time zone. The interpreter links this too. ---- */

static struct tm local_calendar(int64_t moment) {
    struct tm calendar = {0};
    lucid_system_local_calendar(moment, &calendar);
    return calendar;
}

static struct tm utc_calendar(int64_t moment) {
    struct tm calendar = {0};
    lucid_system_utc_calendar(moment, &calendar);
    return calendar;
}

/* Neither POSIX 2008 nor Windows has `tm_gmtoff`. */
int64_t lucid_zone_offset(int64_t moment) {
    struct tm local = local_calendar(moment), utc = utc_calendar(moment);
    /* A zone is at most a few days from UTC, so the weekdays tell how many. */
    int days = (local.tm_wday - utc.tm_wday + 10) % 7 - 3;
    return ((days * 24 + local.tm_hour - utc.tm_hour) * 60 + local.tm_min - utc.tm_min) * 60 + local.tm_sec -
           utc.tm_sec;
}

bool lucid_zone_is_summer(int64_t moment) { return local_calendar(moment).tm_isdst > 0; }

void lucid_zone_name(char name[SYSTEM_NAME_ROOM], int64_t moment) {
    struct tm calendar = local_calendar(moment);
    /* Day 0 is a failed conversion, for which Microsoft's `strftime` ends the process. */
    if (calendar.tm_mday == 0 || strftime(name, SYSTEM_NAME_ROOM, "%Z", &calendar) == 0) *name = '\0';
}

int64_t lucid_zone_moment(int64_t reading, int64_t summer) {
    struct tm calendar = utc_calendar(reading);
    calendar.tm_isdst = (int)summer;
    return mktime(&calendar);
}
