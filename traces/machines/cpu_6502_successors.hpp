// The opcodes that usually follow each opcode in 6502 code. They bear only on the interpreter's speed.
#pragma once

#include <array>

#include "model/fixed.hpp"

namespace hbx {

// The list is padded with zeros.
constexpr std::array<u8, 7> usual_successors(u32 opcode) {
  // A name without a suffix is of the mode with a whole address.
  enum : u8 {
    adc_number = 0x69,
    adc_page_0 = 0x65,
    adc = 0x6D,
    and_number = 0x29,
    asl_a = 0x0A,
    bcc = 0x90,
    bcs = 0xB0,
    beq = 0xF0,
    bne = 0xD0,
    bpl = 0x10,
    clc = 0x18,
    cmp_number = 0xC9,
    dex = 0xCA,
    dey = 0x88,
    inx = 0xE8,
    iny = 0xC8,
    jsr = 0x20,
    lda = 0xAD,
    lda_number = 0xA9,
    lda_page_0 = 0xA5,
    lda_x = 0xBD,
    lsr_a = 0x4A,
    rts = 0x60,
    sbc_number = 0xE9,
    sbc_page_0 = 0xE5,
    sec = 0x38,
    sta = 0x8D,
    sta_page_0 = 0x85,
    tay = 0xA8,
    cpx_number = 0xE0,
    cpy_number = 0xC0,
  };
  switch (opcode) {
    case clc: return {adc_number, adc_page_0, adc};
    case sec: return {sbc_number, sbc_page_0};
    case asl_a: return {asl_a, tay};
    case lsr_a: return {lsr_a, bcc, bcs};
    case dex:
    case dey: return {bpl, bne};
    case inx:
    case iny: return {opcode == inx ? inx : iny, bne, opcode == inx ? cpx_number : cpy_number};
    case cpx_number:
    case cpy_number: return {bne, beq, bcc, bcs};
    case jsr:
    case rts: return {lda_page_0, lda, jsr, lda_number};
    default: break;
  }
  const bool is_branch = (opcode & 0x1F) == 0x10;
  if (is_branch) return {lda_page_0, lda, lda_number, rts, jsr, lda_x};
  // The bits that are masked away here give the addressing mode.
  switch (opcode & 0xE3) {
    case 0xA1: return {sta_page_0, beq, bne, sta, cmp_number, and_number, clc};  // LDA
    case 0x81: return {lda_page_0, lda, lda_number, lda_x, rts};                 // STA
    case 0xC1: return {bne, beq, bcc, bcs};                                      // CMP
    case 0x21: return {beq, bne, sta_page_0};                                    // AND
    case 0x01:                                                                   // ORA, EOR, ADC and SBC
    case 0x41:
    case 0x61:
    case 0xE1: return {sta_page_0, sta};
    default: return {};
  }
}

}  // namespace hbx
