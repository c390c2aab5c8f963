/* What the site's WebAssembly adds to the kernel. The site's `kernel.ts` calls it.
 * An instance serves one thread, so its state is global. Text that is returned lasts until the next call. */
#pragma once
#include "../moves.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

/* Moves in the rules' notation, with a space after each. The kernel's have no route, so each is given its shortest. */
const char *spell_line(Board board, const Move *line, int length);
