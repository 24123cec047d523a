// Hides the host's file of this name, which describes glibc. See c++config.h.
