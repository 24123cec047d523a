// Refuses by name, in place of upstream's header.
#pragma once

#error "Cradle does not model the top-k of long rows (topk_xl)"
