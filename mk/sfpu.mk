# The SFPU's functions give the same bits on every host only if no multiply and add are fused. The
# other flags change no result, and let the compiler vectorise their loops.

$(BUILD)/checked/host/tensix/sfpu/%.o: HOST_FLAGS += -ffp-contract=off
$(BUILD)/obj/host/tensix/sfpu/%.o: HOST_FLAGS += -ffp-contract=off -fno-math-errno \
	-fno-trapping-math -ftree-vectorize
$(BUILD)/obj/host/tensix/vector/%.o: HOST_FLAGS += -ftree-vectorize
