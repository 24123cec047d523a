# `make install` and `make uninstall`, with PREFIX and DESTDIR. Nothing that is installed holds
# PREFIX, so the tree can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define CRADLE_VERSION "\(.*\)"/\1/p' host/include/cradle.h)
MAN_PAGE := $(BUILD)/share/man/man1/cradle.1
PKG_CONFIG_FILE := $(BUILD)/lib/pkgconfig/cradle.pc

# By way of the environment, so that the shell takes any name as it is. A leading ~ is home.
install uninstall: export TREE := $(DESTDIR)$(PREFIX:~/%=$(HOME)/%)

$(MAN_PAGE): packaging/cradle.1.in packaging/man_page $(CRADLE)
	$(call say,GEN,$@)
	@mkdir -p $(@D)
	$(Q)packaging/man_page $(CRADLE) <$< >$@

$(PKG_CONFIG_FILE): packaging/cradle.pc.in host/include/cradle.h
	@mkdir -p $(@D)
	$(Q)sed 's/@VERSION@/$(VERSION)/' $< >$@

.PHONY: install uninstall

# share/cradle is replaced whole, since a header left over from another version would be found.
install: all $(MAN_PAGE) $(PKG_CONFIG_FILE)
	$(call say,COPY,"$$TREE")
	$(Q)install -D -t "$$TREE/bin" $(CRADLE)
	$(Q)install -D -t "$$TREE/lib" $(BUILD)/lib/$(SONAME)
	$(Q)ln -sf $(SONAME) "$$TREE/lib/libcradle.so"
	$(Q)install -D -m 644 -t "$$TREE/lib/pkgconfig" $(PKG_CONFIG_FILE)
	$(Q)install -D -m 644 -t "$$TREE/include" host/include/cradle.h
	$(Q)install -D -m 644 -t "$$TREE/share/man/man1" $(MAN_PAGE)
	$(Q)rm -rf "$$TREE/share/cradle"
	$(Q)cp -RL $(SHARE) "$$TREE/share/cradle"
	$(Q)cd "$$TREE/share/cradle" && chmod -R a+rX,go-w . && \
		rm -rf python/*.egg-info $$(find . -name __pycache__)
	$(Q)install -D -m 644 -t "$$TREE/share/doc/cradle" LICENSE $(wildcard README.md CHANGELOG.md docs/*.md)

uninstall:
	$(Q)cd "$$TREE" && rm -rf bin/cradle lib/$(SONAME) lib/libcradle.so lib/pkgconfig/cradle.pc \
		include/cradle.h share/man/man1/cradle.1 share/cradle share/doc/cradle
