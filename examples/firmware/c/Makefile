# The fleet in C, for a Cortex-M4F. `make` builds it, and `make run` runs it in QEMU.

TARGET = thumbv7em-none-eabihf
OUT = ../target/c
LIBRARY = $(OUT)/$(TARGET)/ffi-small/libgiveway_ffi.a

CFLAGS = -std=c99 -Wall -Wextra -Werror -Os -g -ffreestanding -I../../../include \
	-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
LDFLAGS = -nostdlib -Tlink.ld -Wl,--gc-sections,-z,noexecstack

$(OUT)/fleet: fleet.c world.c board.c library
	arm-none-eabi-gcc $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) $(LIBRARY) -o $@

# With no features, it holds the same parts as the fleet in Rust. Debugging information takes no flash.
library: export CARGO_PROFILE_FFI_SMALL_DEBUG = true
library: export CARGO_PROFILE_FFI_SMALL_OPT_LEVEL = z
library:
	cargo rustc --quiet --locked --manifest-path ../../../ffi/Cargo.toml \
		--no-default-features --profile ffi-small --target $(TARGET) --target-dir $(OUT) --crate-type staticlib

run: $(OUT)/fleet
	../emulate qemu-system-arm -M mps2-an386 -icount shift=6,sleep=off $<

.PHONY: library run
