// WAYPOINT("ABCD") tells the host how far the RISC has come.
#pragma once

#include "cradle/text.h"

#define WAYPOINT(text) ::cradle::note_text<text>(CRADLE_NOTE_WAYPOINT)
