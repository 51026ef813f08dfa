/* ---- zone.c: the local time zone ---- */

static struct tm local_calendar(int64_t moment) {
    time_t time = (time_t)moment;
    struct tm calendar = {0};
    /* Unlike `localtime`, the re-entrant form need not look at the zone by itself. */
    tzset();
    localtime_r(&time, &calendar);
    return calendar;
}

static struct tm utc_calendar(int64_t moment) {
    time_t time = (time_t)moment;
    struct tm calendar = {0};
    gmtime_r(&time, &calendar);
    return calendar;
}

/* POSIX 2008 has no `tm_gmtoff`. */
int64_t lucid_os_zone_offset(lucid_context *context, int64_t moment) {
    (void)context;
    struct tm local = local_calendar(moment), utc = utc_calendar(moment);
    /* A zone is at most a few days from UTC, so the weekdays tell how many. */
    int days = (local.tm_wday - utc.tm_wday + 10) % 7 - 3;
    return ((days * 24 + local.tm_hour - utc.tm_hour) * 60 + local.tm_min - utc.tm_min) * 60 + local.tm_sec -
           utc.tm_sec;
}

bool lucid_os_zone_is_summer(lucid_context *context, int64_t moment) {
    (void)context;
    return local_calendar(moment).tm_isdst > 0;
}

lucid_str *lucid_os_zone_name(lucid_context *context, int64_t moment) {
    struct tm calendar = local_calendar(moment);
    char name[256];
    return from_c_string(context, strftime(name, sizeof name, "%Z", &calendar) > 0 ? name : "");
}

int64_t lucid_os_zone_moment(lucid_context *context, int64_t reading, int64_t summer) {
    (void)context;
    struct tm calendar = utc_calendar(reading);
    calendar.tm_isdst = (int)summer;
    return mktime(&calendar);
}
