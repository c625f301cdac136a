; The test cartridge's physics. Speeds are in 1/256 px per frame.
; Assembled with FAULTY defined, it has one fault for the fuzzer to find.

WIDTH        = 12
HEIGHT       = 16
ACCELERATION = 24
FRICTION     = 16
TOP_SPEED    = 512
JUMP_SPEED   = -1344
RISE_GRAVITY = 64
FALL_GRAVITY = 128
TOP_FALL     = 1024
GRACE_FRAMES = 4

PAD_LEFT     = $02
PAD_RIGHT    = $01

.macro set16 variable, value
    lda #<(value)
    sta variable
    lda #>(value)
    sta variable+1
.endmacro

.macro add16 variable, low, high
    clc
    lda variable
    adc low
    sta variable
    lda variable+1
    adc high
    sta variable+1
.endmacro

.macro add_constant variable, value
    add16 variable, #<(value), #>(value)
.endmacro

; Sets N if the signed variable is less than the value.
.macro compare16 variable, value
    lda variable
    cmp #<(value)
    lda variable+1
    sbc #>(value)
.endmacro

move_player:
    jsr steer
    jsr jump
    jsr pull_down
    jsr move_across
    jmp move_up_or_down

steer:
    lda pad
    and #PAD_LEFT|PAD_RIGHT
    cmp #PAD_LEFT
    beq @left
    cmp #PAD_RIGHT
    bne coast
    add_constant speed_x, ACCELERATION
    compare16 speed_x, TOP_SPEED
    bmi @done
    set16 speed_x, TOP_SPEED
    rts
@left:
    add_constant speed_x, -ACCELERATION
    compare16 speed_x, -TOP_SPEED
    bpl @done
    set16 speed_x, -TOP_SPEED
@done:
    rts

coast:
    bit speed_x+1
    bmi @leftward
    add_constant speed_x, -FRICTION
    bmi halt
    rts
@leftward:
    add_constant speed_x, FRICTION
    bpl halt
    rts
halt:
    set16 speed_x, 0
    rts

jump:
    lda jump_held
    eor #$FF
    and pad
    tay                         ; bit 7: A is newly pressed
    lda pad
    and #$80
    sta jump_held
    lda grace
    beq @done
    dec grace
.ifdef FAULTY
    beq @done                   ; the fault: a jump on the last frame of grace is lost
.endif
    tya
    bpl @done
    set16 speed_y, JUMP_SPEED
    lda #0
    sta grace
@done:
    rts

pull_down:
    ldx #FALL_GRAVITY
    lda pad
    and speed_y+1               ; bit 7: rising, with A held
    bpl @pull
    ldx #RISE_GRAVITY
@pull:
    stx scratch
    add16 speed_y, scratch, #0
    compare16 speed_y, TOP_FALL
    bmi @done
    set16 speed_y, TOP_FALL
@done:
    rts

move_across:
    add16 pos_x, speed_x, speed_x+1
    lda speed_x
    ora speed_x+1
    beq @done
    lda pos_x+1
    bit speed_x+1
    bmi @left
    clc
    adc #WIDTH-1
    jsr side_is_solid
    beq @done
    txa
    and #$F0
    sec
    sbc #WIDTH
    jmp @stop
@left:
    jsr side_is_solid
    beq @done
    txa
    and #$F0
    clc
    adc #16
@stop:
    sta pos_x+1
    lda #0
    sta pos_x
    jmp halt
@done:
    rts

move_up_or_down:
    add16 pos_y, speed_y, speed_y+1
    lda #1
    sta air
    lda pos_y+1
    bit speed_y+1
    bmi @up
    clc
    adc #HEIGHT
    jsr end_is_solid
    beq @done
    dec air
    lda #GRACE_FRAMES
    sta grace
    tya
    and #$F0
    sec
    sbc #HEIGHT
    jmp @stop
@up:
    jsr end_is_solid
    beq @done
    tya
    and #$F0
    clc
    adc #16
@stop:
    sta pos_y+1
    lda #0
    sta pos_y
    set16 speed_y, 0
@done:
    rts

; Clears Z if the body's top or bottom row is in a block at x = A. Leaves that x in X.
side_is_solid:
    tax
    ldy pos_y+1
    jsr is_solid
    bne @done
    tya
    clc
    adc #HEIGHT-1
    tay
    jsr is_solid
@done:
    rts

; Clears Z if the body's left or right column is in a block at y = A. Leaves that y in Y.
end_is_solid:
    tay
    ldx pos_x+1
    jsr is_solid
    bne @done
    txa
    clc
    adc #WIDTH-1
    tax
    jsr is_solid
@done:
    rts

; Clears Z if the pixel (X, Y) is in a block. Keeps X and Y.
is_solid:
    txa
    lsr
    lsr
    lsr
    lsr
    sta scratch
    tya
    pha
    and #$F0
    ora scratch
    tay
    lda level,y
    sta scratch
    pla
    tay
    lda scratch
    rts
