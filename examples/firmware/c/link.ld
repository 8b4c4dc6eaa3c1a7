/* Takes FLASH and RAM from the Rust firmware's file. */
INCLUDE ../memory/arm/memory.x
ENTRY(reset)

stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS
{
  .vectors : { LONG(stack_top) KEEP(*(.vectors)) } > FLASH
  .text : { *(.text .text.*) } > FLASH
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

data_image = LOADADDR(.data);
