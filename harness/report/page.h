// The report's one page, which needs no other file.
#pragma once
#include "harness/report/chart.h"

struct page {
    struct report *report;
    struct chart *charts;
    size_t chart_count;
    const char *folder; // where the charts have been drawn
};

// `subject` is a struct page.
void page_write(const void *subject, FILE *out);
