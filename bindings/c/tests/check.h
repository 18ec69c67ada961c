// What every test uses. A failed check prints its place and ends the program.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mantlet.h"

#define PI 3.14159265358979323846
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define NEAR(value, expected) CHECK(is_near(value, expected))
#define OK(call) CHECK((call) == MANTLET_STATUS_OK)
// The call must fail with this status, and with an error that holds these words.
#define FAILS(call, status, words) \
    CHECK((call) == MANTLET_STATUS_##status && strstr(mantlet_last_error(context), words))

// Each test gets a context that has range.toml.
extern MantletContext *context;
extern const MantletFrame AT_ORIGIN;

void check(bool holds, const char *what, const char *file, int line);
bool is_near(double value, double expected);
bool is_named(MantletName name, const char *text);
MantletUnitTypeId type_of(const char *name);
MantletPoseId pose_of(const char *type);
MantletUnitId unit_of(const char *type);
// Toward -Z, from 100 m in front of the origin.
MantletShot shot_at(const char *shell, double x, double y);

void test_functions(void);
void test_units(void);
void test_battles(void);
void test_hashes(FILE *pinned);
void test_mistakes(void);
