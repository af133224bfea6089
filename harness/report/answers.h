// The five questions that a report opens with, answered from a card's figures.
#pragma once
#include "harness/report/report.h"

struct answer;

struct question {
    const char *text;
    const char *chart; // the one that shows the figures
    const char *needs; // the arguments of the `run` that measures them
    void (*compose)(struct answer *answer);
};

extern const struct question questions[5];

// Plain text that lives as long as the report. It says so where the figures are missing.
const char *question_answer(const struct question *question, struct report *report,
                            const struct card *card);
