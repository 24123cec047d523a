// PAUSE() holds a RISC for the card's watcher, and does nothing without it. Use a breakpoint.
#pragma once

#define PAUSE()
