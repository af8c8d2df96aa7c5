/* Test results as the XML that build servers read. */
#pragma once

#include "api/testing.h"

typedef struct {
    char *file, *name, *message;
    char *details; /* may be NULL */
    TestResult result;
    double seconds;
} TestReport;

typedef ARRAY(TestReport) TestReports;

bool junit_write(const char *path, const TestReports *reports, Error *error);
