// Refuses by name, in place of upstream's header.
#pragma once

#error "Cradle does not model compute kernels: put a stand-in in this one's place"
