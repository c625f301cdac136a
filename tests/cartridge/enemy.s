; The test cartridge's enemy, who paces the floor. The player bounces if he comes down on him, and dies at any other touch.

ENEMY_Y      = 192
ENEMY_LEFT   = 24
ENEMY_RIGHT  = 136
ENEMY_WIDTH  = 8
BOUNCE_SPEED = -1024
DYING_FRAMES = 30

move_enemy:
    lda #0
    sta bounced
    lda enemy_x
    beq @done
    ldx #1
    cmp #ENEMY_LEFT+1
    bcc @turn
    ldx #<-1
    cmp #ENEMY_RIGHT
    bcc @walk
@turn:
    stx enemy_way
@walk:
    clc
    adc enemy_way
    sta enemy_x
    sta SPRITES+11
    ldx #ENEMY_Y-1
    stx SPRITES+8
    ldx #2
    stx SPRITES+9
    clc                         ; A becomes less than both widths together if the two overlap across.
    adc #ENEMY_WIDTH-1
    sec
    sbc pos_x+1
    cmp #ENEMY_WIDTH+WIDTH-1
    bcs @done
    lda pos_y+1
    cmp #ENEMY_Y-HEIGHT+1
    bcc @done
    lda air
    beq @kill
    bit speed_y+1
    bmi @done
    set16 speed_y, BOUNCE_SPEED
    inc bounced
@done:
    rts
@kill:
    lda #DYING
    sta mode
    lda #DYING_FRAMES
    sta timer
    rts
