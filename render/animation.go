package render

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// ResultEffect selects the animation of a result GIF.
type ResultEffect uint8

// The result effects.
const (
	// EffectPulse is a slow pulse, for a draw.
	EffectPulse ResultEffect = iota
	// EffectConfetti is confetti, for a person's win.
	EffectConfetti
	// EffectShake is a red shake, for a loss to the CPU.
	EffectShake
)

// EncodeResultGIF returns a GIF that plays once and ends on scene. Its first frame already shows the result. The same
// Key and effect produce the same bytes. The only possible error is ctx.Err().
func EncodeResultGIF(ctx context.Context, scene Scene, effect ResultEffect) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	layout := scene.computeLayout()
	staticOps := scene.buildDisplayList(&layout)
	var effectFrames []frame
	switch style := layout.theme.style(); effect {
	case EffectConfetti:
		effectFrames = animateConfetti(staticOps, layout.pictureSize())
	case EffectShake:
		effectFrames = animateShake(staticOps, layout.width)
	default:
		effectFrames = animatePulse(staticOps, style.markColors[0].blend(style.markColors[1], 0.3))
	}
	// The long delay makes a client that loops anyway show the final frame most of the time. That frame is added twice,
	// because a conversion to video can drop the delay of the last frame.
	finalFrame := frame{ops: staticOps, delay: 15 * time.Second}
	introFrames := animateWinLines(staticOps)
	if len(introFrames) == 0 {
		introFrames = []frame{{ops: staticOps, delay: 200 * time.Millisecond}}
	}
	a := newAnimator(layout, finalFrame, effectFrames[len(effectFrames)/3])
	a.startGIF(false)
	if err := a.renderFrames(ctx, slices.Concat(introFrames, effectFrames, []frame{finalFrame, finalFrame})...); err != nil {
		return nil, err
	}
	return a.encoder.Finish(), nil
}

// animateWinLines returns frames that extend each winning line over a dimmed copy of itself, or nil if ops has none.
func animateWinLines(staticOps []drawOp) (frames []frame) {
	const frameCount, delay = 10, 40 * time.Millisecond
	if !slices.ContainsFunc(staticOps, func(op drawOp) bool { return op.kind == kindWinLine }) {
		return nil
	}
	for frameIndex := range frameCount {
		ops := make([]drawOp, 0, len(staticOps)+1)
		for _, op := range staticOps {
			if op.kind == kindWinLine {
				dimmedOp := op
				dimmedOp.dimPercent = 65
				if ops = append(ops, dimmedOp); frameIndex == 0 {
					continue
				}
				op.kind, op.span = kindPartialWinLine, toVec2(op.span).scale(math.Sin(math.Pi/2*float64(frameIndex)/frameCount)).round()
			}
			ops = append(ops, op)
		}
		frames = append(frames, frame{ops: ops, delay: delay})
	}
	return frames
}

// animateConfetti launches particles from the lower corners, and shrinks them as they fall.
func animateConfetti(staticOps []drawOp, size image.Point) []frame {
	const frameCount, particleCount = 22, 56
	frames, rng := make([]frame, frameCount), rand.New(rand.NewPCG(1, 1))
	for i := range frames {
		frames[i] = frame{ops: append(make([]drawOp, 0, len(staticOps)+particleCount), staticOps...), delay: 60 * time.Millisecond}
	}
	for particle := range particleCount {
		speedX, speedY, spinRate := 0.08+0.8*rng.Float64(), 0.65+0.75*rng.Float64(), 20+30*rng.Float64()
		role := [...]colorRole{roleFirstMark, roleSecondMark, roleGold, roleWin, roleThirdMark}[particle%5]
		for i := range frames {
			t := float64(i+1) / frameCount
			travel := 1 - math.Exp(-5.5*t)
			position := vec2{speedX * travel, 1 - speedY*travel + 0.85*t}
			if particle%2 == 1 {
				position.x = 1 - position.x
			}
			angle, particleSize := byte(int(spinRate*float64(i)*0.6)+37*particle), int(float64(size.X)/17*min(1, 4.2-4*t))
			particleShape := shape{kind: kindConfetti, colorRole: role, variant: angle, size: particleSize}
			frames[i].ops = append(frames[i].ops, drawOp{particleShape, vec2{position.x * float64(size.X), position.y * float64(size.Y)}.round()})
		}
	}
	return frames
}

func animateShake(staticOps []drawOp, width int) (frames []frame) {
	red := newOpaqueColor(0xff1f2e)
	for _, offsetX := range []int{-10, 9, -6, 3} {
		frames = append(frames, frame{ops: staticOps, delay: 70 * time.Millisecond, offsetX: offsetX * width / defaultWidth, edgeColor: red.withOpacity(0.8)})
	}
	for _, strength := range []float64{0.8, 0.55, 0.3} {
		frames = append(frames, frame{ops: staticOps, delay: 110 * time.Millisecond, edgeColor: red.withOpacity(strength)})
	}
	return frames
}

// animatePulse slowly enlarges and shrinks every piece once.
func animatePulse(staticOps []drawOp, color rgba) (frames []frame) {
	for _, amplitude := range []int8{1, 2, 3, 3, 2, 1} {
		ops := slices.Clone(staticOps)
		for i := range ops {
			if ops[i].kind == kindPiece {
				ops[i].growPercent = 4 * amplitude
			}
		}
		frames = append(frames, frame{ops: ops, delay: 130 * time.Millisecond, edgeColor: color.withOpacity(0.16 * float64(amplitude))})
	}
	return frames
}

// MaxReplayBytes is an exclusive upper bound on the size of a replay GIF.
const MaxReplayBytes = 1_000_000

// ErrIncompatibleScenes is returned if scenes is empty, or its elements differ in layout or theme.
var ErrIncompatibleScenes = errors.New("a replay needs at least one scene, all of one board and theme")

// EncodeReplayGIF returns a looping GIF of a game's scenes, in order. To fit MaxReplayBytes, it omits the animation of
// new pieces in a long game, and also skips moves evenly before the ending of a very long one.
func EncodeReplayGIF(ctx context.Context, scenes []Scene) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(scenes) == 0 || slices.ContainsFunc(scenes, func(s Scene) bool { return newFlatLayout(&s) != newFlatLayout(&scenes[0]) }) {
		return nil, ErrIncompatibleScenes
	}
	layout, lastIndex := scenes[0].computeLayout(), len(scenes)-1
	newSampleFrame := func(i int) frame { return frame{ops: scenes[max(i, 0)].buildDisplayList(&layout)} }
	a := newAnimator(layout, newSampleFrame(lastIndex), newSampleFrame(lastIndex-1), newSampleFrame(lastIndex-2))
	for count, animatePieces := len(scenes), true; ; animatePieces = false {
		fittedCount, err := a.renderReplay(ctx, sampleScenes(scenes, count), animatePieces)
		switch {
		case err != nil:
			return nil, err
		case fittedCount == count:
			return a.encoder.Finish(), nil
		case !animatePieces || fittedCount < count/4:
			// Without piece animations, about twice as many scenes would have fit.
			if animatePieces {
				fittedCount *= 2
			}
			count = max(fittedCount*9/10, 1)
		}
	}
}

// sampleScenes returns count scenes: a quarter from the very end, and the rest evenly spaced before those.
func sampleScenes(scenes []Scene, count int) []Scene {
	endingCount := (count + 3) / 4
	sampled := make([]Scene, 0, count)
	for i := range count - endingCount {
		sampled = append(sampled, scenes[i*(len(scenes)-endingCount)/(count-endingCount)])
	}
	return append(sampled, scenes[len(scenes)-endingCount:]...)
}

// renderReplay stops at the first scene that exceeds MaxReplayBytes, and returns the number of scenes before it.
func (a *animator) renderReplay(ctx context.Context, scenes []Scene, animatePieces bool) (fittedCount int, err error) {
	const targetDuration, maxDelay, minDelay = 20 * time.Second, 560 * time.Millisecond, 120 * time.Millisecond
	delay := min(max(targetDuration/time.Duration(len(scenes)), minDelay), maxDelay)
	a.startGIF(true)
	var previousOps []drawOp
	for i := range scenes {
		staticOps := scenes[i].buildDisplayList(&a.layout)
		frames := []frame{{ops: staticOps, delay: delay}}
		if i == len(scenes)-1 {
			frames[0].delay = 3 * time.Second
			frames = append(animateWinLines(staticOps), frames[0])
		}
		if animatePieces && i > 0 {
			frames = append(animateNewPieces(previousOps, frames[0].ops), frames...)
		}
		if err := a.renderFrames(ctx, frames...); err != nil || a.encoder.Len() >= MaxReplayBytes {
			return i, err
		}
		previousOps = staticOps
	}
	return len(scenes), nil
}

// animateNewPieces scales up each piece that is in after but not in before, slightly overshooting its size.
func animateNewPieces(before, after []drawOp) (frames []frame) {
	for _, growPercent := range []int8{-55, -10, 18} {
		ops := slices.Clone(after)
		for i, op := range ops {
			if op.kind == kindPiece && !slices.ContainsFunc(before, func(old drawOp) bool {
				return old.position == op.position && old.kind == kindPiece && old.piece == op.piece
			}) {
				ops[i].growPercent = growPercent
			}
		}
		frames = append(frames, frame{ops: ops, delay: 40 * time.Millisecond})
	}
	return frames
}
