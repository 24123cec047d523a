# Installs the packages that the goals need. This happens while the makefiles are read, so that it
# comes before every recipe, under -j too. SETUP=no leaves it out, and so do `clean` and `make -n`.

SETUP ?= yes
GOALS := $(filter-out clean,$(or $(MAKECMDGOALS),all))
PACKAGE_GROUPS := $(if $(GOALS),run) \
	$(if $(filter test% %-tests lint% bench,$(GOALS)),debug test) \
	$(if $(filter lint% format,$(GOALS)),lint) \
	$(if $(filter fuzz%,$(GOALS)),fuzz)
DRY_RUN := $(findstring n,$(firstword -$(MAKEFLAGS)))

ifneq ($(and $(GOALS),$(filter-out no,$(SETUP)),$(if $(DRY_RUN),,yes)),)
ifneq ($(shell PYTHON='$(PYTHON)' scripts/setup $(PACKAGE_GROUPS) && echo ready),ready)
$(error Packages are missing)
endif
endif
