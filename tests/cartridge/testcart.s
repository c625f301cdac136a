; The test cartridge: a one-screen NES platformer. Left and Right run, A jumps.
; This file is the console's side: start-up, the pad, the picture and the level. player.s has the physics.

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
SPRITE_DMA  = $4014
JOYPAD      = $4016
SPRITES     = $0200

.zeropage                       ; 16-bit values have their fraction first
pos_x:     .res 2               ; $00  the body's top left corner, 8.8 px
pos_y:     .res 2               ; $02
speed_x:   .res 2               ; $04  signed 8.8 px per frame
speed_y:   .res 2               ; $06
air:       .res 1               ; $08  1 in the air
grace:     .res 1               ; $09  frames left in which he may jump
jump_held: .res 1               ; $0A  bit 7: A was held on the last frame
pad:       .res 1               ; $0B  A in bit 7, down to Right in bit 0
frames:    .res 1               ; $0C  counts logic frames
vblank:    .res 1
scratch:   .res 1

.segment "HEADER"
    .byte "NES", $1A, 1, 1, 0, 0
    .res 8

.code
reset:
    sei
    cld
    ldx #$FF
    txs
    inx
    stx PPU_CONTROL
    stx PPU_MASK
@clear:
    lda #0
    sta $00,x
    lda #$FF                    ; below the screen
    sta SPRITES,x
    inx
    bne @clear
    ldy #3                      ; the PPU takes two whole frames to warm up
@warm:
    bit PPU_STATUS
    bpl @warm
    dey
    bne @warm
    jsr draw_level
    lda #40
    sta pos_x+1
    sta pos_y+1
    lda #%10100000              ; NMI on, 8 x 16 sprites
    sta PPU_CONTROL
    lda #%00011110
    sta PPU_MASK

play:
    lsr vblank
    bcc play
    jsr read_pad
    jsr move_player
    jsr draw_player
    inc frames
    jmp play

nmi:
    pha
    lda #>SPRITES
    sta SPRITE_DMA
    lda #0
    sta PPU_SCROLL
    sta PPU_SCROLL
    lda #1
    sta vblank
    pla
irq:
    rti

read_pad:
    ldx #1
    stx JOYPAD
    stx pad                     ; this bit falls out after eight buttons
    dex
    stx JOYPAD
@button:
    lda JOYPAD
    lsr
    rol pad
    bcc @button
    rts

; Two overlapping sprites, 8 px wide each.
draw_player:
    ldy pos_y+1
    dey                         ; a sprite appears a line low
    sty SPRITES
    sty SPRITES+4
    lda #2
    sta SPRITES+1
    sta SPRITES+5
    lda #0
    sta SPRITES+2
    sta SPRITES+6
    lda pos_x+1
    sta SPRITES+3
    clc
    adc #WIDTH-8
    sta SPRITES+7
    rts

; A tile of the level is 2 x 2 of the PPU's. The level's last row, which is empty, clears the attributes.
draw_level:
    lda #$20
    sta PPU_ADDRESS
    ldy #0
    sty PPU_ADDRESS
@line:
    tya
    and #$F0
    tax
@tile:
    lda level,x
    sta PPU_DATA
    sta PPU_DATA
    inx
    txa
    and #$0F
    bne @tile
    tya
    clc
    adc #8
    tay
    bne @line
    lda #$3F
    sta PPU_ADDRESS
    sty PPU_ADDRESS
@colour:
    tya
    and #3
    tax
    lda colours,x
    sta PPU_DATA
    iny
    cpy #32
    bne @colour
    rts

colours:
    .byte $0F, $1A, $27, $30

.include "player.s"

.segment "LEVEL"                ; 16 x 16 tiles of 16 px
.charmap '.', 0
.charmap '#', 1
level:
    .byte "################"
    .byte "#..............#"
    .byte "#..............#"
    .byte "#..............#"
    .byte "#..........###.#"
    .byte "#..............#"
    .byte "#.....###......#"
    .byte "#..............#"
    .byte "####...........#"
    .byte "#..............#"
    .byte "#.....##.......#"
    .byte "#..........#...#"
    .byte "#.........##...#"
    .byte "################"
    .byte "################"
    .byte "................"

.segment "VECTORS"
    .word nmi, reset, irq

.segment "PICTURES"
    .res 16, $00                ; 0: empty
    .res 7, $FE                 ; 1: a brick, in colour 1
    .res 9, $00
    .repeat 2                   ; 2 and 3: the player, in colour 2
    .res 8, $00
    .res 8, $FF
    .endrepeat
