/* Who goes first: the answers to a request's encounters, by priority, gaps and patience. */
#pragma once

#include "traffic/encounters.h"

/* Those with priority who hold no claim yet, but would arrive within the gap. */
Wait precedence_of_expected(Traffic *traffic, const Stretch *stretch);

/* Answers every encounter, or says what the asker must wait for. Unless `bold`, it goes ahead of an earlier holder only
 * where it could not follow. */
Wait precedence_decide(Traffic *traffic, const Stretch *stretch, bool bold);

/* Whether the other will surely drive out of the encounter's zones, and not stand in them. */
static inline bool encounter_will_clear(const Encounter *encounter) {
    const Vehicle *other = encounter->other;
    return encounter->other_through <= other->clear || (other->ending && other->reach <= other->clear);
}

static inline bool is_impatient(const Vehicle *vehicle) {
    return vehicle->refused_time > vehicle->manner.patience;
}

/* For one that was refused for priority: true when the same other is still coming, and still too near. It only reads.
 */
bool precedence_still_bars(const Traffic *traffic, const Vehicle *vehicle);
