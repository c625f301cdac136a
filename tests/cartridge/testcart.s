; The test cartridge: a one-screen NES platformer. Start begins, Left and Right run, A jumps.
; This file is the console's side: start-up, the pad, the picture and the level. player.s has the physics,
; and enemy.s the enemy.

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
SPRITE_DMA  = $4014
JOYPAD      = $4016
SPRITES     = $0200

PAD_START   = $10

TITLE       = 0
PLAYING     = 1
DYING       = 2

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
mode:      .res 1               ; $0F  TITLE, PLAYING or DYING
enemy_x:   .res 1               ; $10  his left edge, or 0 if there is no enemy
enemy_way: .res 1               ; $11  1 or -1
bounced:   .res 1               ; $12  1 on the frame of a bounce
timer:     .res 1
screen:    .res 2               ; the tiles that draw_screen shows

.segment "HEADER"
    .byte "NES", $1A, 1, 1, 0, 0
    .res 8

.code
.include "player.s"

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
    set16 screen, title
    jsr draw_screen

play:
    jsr wait_for_vblank
    jsr read_pad
    jsr play_frame
    inc frames
    lda bounced                 ; A bounce costs a lag frame, so that a recorder has lag to deal with.
    beq play
    jsr wait_for_vblank
    jmp play

wait_for_vblank:
    lsr vblank
    bcc wait_for_vblank
    rts

play_frame:
    ldx mode
    beq @title
    dex
    bne @dying
    jsr move_player
    jsr move_enemy
    jmp draw_player
@dying:
    dec timer
    beq begin_level
    rts
@title:
    lda pad
    and #PAD_START
    bne @start
    rts
@start:
    set16 screen, level
    jsr draw_screen
    jsr wait_for_vblank

begin_level:
    set16 pos_x, 40*256
    set16 pos_y, 40*256
    set16 speed_x, 0
    set16 speed_y, 0
    sta grace
    lda #ENEMY_RIGHT
    sta enemy_x
    lda #PLAYING
    sta mode
    rts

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

; A tile of a screen is 2 x 2 of the PPU's. Its last row, which is empty, clears the attributes.
draw_screen:
    ldx #0
    stx PPU_CONTROL
    stx PPU_MASK
    lda #$20
    sta PPU_ADDRESS
    stx PPU_ADDRESS
@line:
    txa
    and #$F0
    tay
@tile:
    lda (screen),y
    sta PPU_DATA
    sta PPU_DATA
    iny
    tya
    and #$0F
    bne @tile
    txa
    clc
    adc #8
    tax
    bne @line
    ldy #0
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
    bit PPU_STATUS
    lda #%10100000              ; NMI on, 8 x 16 sprites
    sta PPU_CONTROL
    lda #%00011110
    sta PPU_MASK
    rts

colours:
    .byte $0F, $1A, $27, $30

.include "enemy.s"

.charmap '.', 0
.charmap '#', 1
title:
    .res 5*16, 0
    .byte "..#...#...#.#..."
    .byte "..#...#...#.#..."
    .byte "..###.###..#...."
    .byte "..#.#.#.#.#.#..."
    .byte "..#.#.###.#.#..."
    .res 6*16, 0

.segment "LEVEL"                ; 16 x 16 tiles of 16 px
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
