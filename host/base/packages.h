/* What to install, by the names of packages.txt. */
#pragma once

/*
 * "a", or "a (or else b or c)" where releases differ. `need` is a name from the file's third
 * column, and `major` the cross compiler's major version, for the packages that go by it.
 */
char *packages_for(const char *need, unsigned major);
