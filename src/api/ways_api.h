/* byway.ways: trains, trams, boats and level crossings. */
#pragma once

#include "api/binding.h"

extern const Module WAYS_MODULE;
