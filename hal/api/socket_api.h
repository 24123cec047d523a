// Refuses by name, in place of upstream's header.
#pragma once

#error "Cradle does not model sockets"
