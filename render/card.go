package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"noughts/render/internal/pngstrip"
)

// Lengths on a card, in pixels.
const (
	cardWidth      = 600
	cardMargin     = 24
	cardGap        = 14
	cardCornerSize = 18
)

// card is a picture of statistics, laid out from top to bottom.
type card struct {
	theme themeIndex
	ops   []drawOp
	// nextY is the top of the next row: the height so far, plus a gap.
	nextY int
}

func newCard(theme Theme) *card { return &card{theme: theme.index(), nextY: cardMargin} }

// allocateRow reserves a row of the given height, from margin to margin.
func (c *card) allocateRow(height int) image.Rectangle {
	top := c.nextY
	c.nextY += height + cardGap
	return image.Rect(cardMargin, top, cardWidth-cardMargin, top+height)
}

func (c *card) add(ops ...drawOp) { c.ops = append(c.ops, ops...) }

// addText centers text on position, and shrinks it to fit maxWidth.
func (c *card) addText(text string, position image.Point, role colorRole, height, maxWidth int) {
	c.ops = appendText(c.ops, text, position, shape{kind: kindNumeral, colorRole: role, size: min(height, 2*maxWidth/len(text)) &^ 1})
}

func (c *card) size() image.Point { return image.Pt(cardWidth, c.nextY-cardGap+cardMargin) }

func (c *card) computeKey() string {
	return computeKey(appendUint16s([]byte{'c', byte(c.theme)}, c.nextY), c.ops)
}

// encodePNG caches no strips, because a card is seldom requested twice.
func (c *card) encodePNG() [][]byte {
	size := c.size()
	paint := func(picture canvas) {
		background{theme: c.theme, length: max(size.X, size.Y)}.paint(picture)
		picture.drawOps(c.theme, c.ops...)
	}
	strips := []pngstrip.Strip{encodeStrip(cardEncoders, c.theme.style(), image.Rect(0, 0, size.X, 1), lighting{}, paint)}
	for _, area := range splitIntoStrips(size) {
		area.Min.Y = max(area.Min.Y, 1)
		strips = append(strips, encodeStrip(cardEncoders, c.theme.style(), area, lighting{}, paint))
	}
	return pngstrip.Join(size, strips)
}

func computeCenter(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// StatsCard is a picture of one player's record.
type StatsCard struct {
	Theme               Theme
	Wins, Draws, Losses int
	// Ratings are the points over time, oldest first. Without any there is no chart.
	Ratings []int
	// Provisional puts a question mark after the latest rating.
	Provisional bool
	// RecentResults are ordered oldest first. The last ten are drawn.
	RecentResults []Result
}

// Key is like Scene.Key.
func (s StatsCard) Key() string { return s.buildCard().computeKey() }

// EncodePNG is like Scene.EncodePNG.
func (s StatsCard) EncodePNG() [][]byte { return s.buildCard().encodePNG() }

func (s StatsCard) buildCard() *card {
	c := newCard(s.Theme)
	c.addTotals([...]int{ResultWin: max(s.Wins, 0), ResultDraw: max(s.Draws, 0), ResultLoss: max(s.Losses, 0)})
	if len(s.Ratings) > 0 {
		c.addRatingChart(s.Ratings, s.Provisional)
	}
	if results := slices.DeleteFunc(slices.Clone(s.RecentResults), func(r Result) bool { return r == 0 }); len(results) > 0 {
		c.addRecentResults(results)
	}
	return c
}

func (r Result) fillRole() colorRole {
	return [...]colorRole{ResultWin: roleWin, ResultDraw: roleDraw, ResultLoss: roleDanger}[r]
}

func (c *card) addResultBadge(r Result, position image.Point, width int) {
	symbol, _ := r.formatLabel()
	c.add(drawOp{shape{kind: kindBar, colorRole: r.fillRole(), size: width}, position})
	c.addText(symbol, position, roleTextOnFill, width*5/6, width)
}

// addTotals adds each result's count and its share, as a percentage and as a segment of a bar.
func (c *card) addTotals(counts [ResultLoss + 1]int) {
	row, gameCount := c.allocateRow(150), counts[ResultWin]+counts[ResultDraw]+counts[ResultLoss]
	width := (row.Dx() - 2*cardGap) / 3
	for r := ResultWin; r <= ResultLoss; r++ {
		left := row.Min.X + int(r-ResultWin)*(row.Dx()-width)/2
		c.add(newBoxOp(image.Rect(left, row.Min.Y, left+width, row.Max.Y), cardCornerSize, shape{kind: kindPanel}))
		c.addResultBadge(r, image.Pt(left+46, row.Min.Y+42), 48)
		c.addText(strconv.Itoa((200*counts[r]+gameCount)/max(2*gameCount, 1))+"%", image.Pt(left+width-56, row.Min.Y+42), roleDimText, 40, 80)
		c.addText(strconv.Itoa(counts[r]), image.Pt(left+width/2, row.Min.Y+106), roleText, 80, width-24)
	}
	if gameCount == 0 {
		return
	}
	const thickness, gap = 16, 4
	segmentCount := min(counts[ResultWin], 1) + min(counts[ResultDraw], 1) + min(counts[ResultLoss], 1)
	row = c.allocateRow(thickness)
	left, flexibleWidth := row.Min.X, row.Dx()+gap-segmentCount*(thickness+gap)
	for r := ResultWin; r <= ResultLoss; r++ {
		if counts[r] > 0 {
			right := left + thickness + flexibleWidth*counts[r]/gameCount
			c.add(newBoxOp(image.Rect(left, row.Min.Y, right, row.Max.Y), thickness/2, shape{kind: kindBar, colorRole: r.fillRole()}))
			left = right + gap
		}
	}
}

func (c *card) addRatingChart(ratings []int, provisional bool) {
	const unit, roundTo = 11, 20
	panel, lastIndex := c.allocateRow(270), len(ratings)-1
	c.add(newBoxOp(panel, cardCornerSize, shape{kind: kindPanel}))
	points := strconv.Itoa(ratings[lastIndex])
	if provisional {
		points += "?"
	}
	c.addText(points, image.Pt(computeCenter(panel).X, panel.Min.Y+48), rolePositiveText, 72, 220)
	if change := ratings[lastIndex] - ratings[0]; change != 0 {
		role := roleWin
		if change < 0 {
			role = roleDanger
		}
		c.addText(fmt.Sprintf("%+d", change), image.Pt(panel.Max.X-80, panel.Min.Y+48), role, 40, 120)
	}

	low, high := (slices.Min(ratings)-1)/roundTo*roundTo, (slices.Max(ratings)/roundTo+1)*roundTo
	low = min(low, slices.Min(ratings))
	plot := image.Rect(panel.Min.X+9*unit, panel.Min.Y+104, panel.Max.X-3*unit, panel.Max.Y-30)
	c.ops = appendGridLines(c.ops, plot, unit, strconv.Itoa(high), strconv.Itoa((low+high)/2), strconv.Itoa(low))
	computeY := func(i int) int { return plot.Max.Y - plot.Dy()*(ratings[min(i, lastIndex)]-low)/(high-low) }
	c.ops = appendPolyline(c.ops, plot, max(lastIndex, 1), computeY, shape{kind: kindChartLine, colorRole: roleFirstMark, size: 10})
	c.add(drawOp{shape{kind: kindBar, colorRole: roleSecondMark, size: 20}, image.Pt(plot.Max.X, computeY(lastIndex))})
}

// addRecentResults is right-aligned, like the chart. Dots pad a list of fewer than ten results.
func (c *card) addRecentResults(results []Result) {
	const slotCount, spacing = 10, 53
	panel := c.allocateRow(76)
	c.add(newBoxOp(panel, cardCornerSize, shape{kind: kindPanel}))
	for i := range slotCount {
		position := computeCenter(panel).Add(image.Pt((2*i+1-slotCount)*spacing/2, 0))
		if index := len(results) - slotCount + i; index >= 0 {
			c.addResultBadge(results[index], position, 44)
		} else {
			c.add(drawOp{shape{kind: kindBar, colorRole: roleFaintLine, size: 14}, position})
		}
	}
}

// LeaderboardCard is a picture of the top ten. Their names belong in the message's text.
type LeaderboardCard struct {
	Theme Theme
	// Standings are ordered best first. The first ten are drawn, followed by the viewer's if it is not among them.
	Standings []Standing
}

// Standing is a row of a leaderboard.
type Standing struct {
	// Rank starts at 1. It is zero for an unranked player.
	Rank, Points int
	// Provisional puts a question mark after the points.
	Provisional bool
	// IsViewer marks the viewer's row, which is outlined.
	IsViewer bool
}

// Key is like Scene.Key.
func (l LeaderboardCard) Key() string { return l.buildCard().computeKey() }

// EncodePNG is like Scene.EncodePNG.
func (l LeaderboardCard) EncodePNG() [][]byte { return l.buildCard().encodePNG() }

const standingHeight = 52

func (l LeaderboardCard) buildCard() *card {
	const maxRows = 10
	c, rows := newCard(l.Theme), slices.Clone(l.Standings[:min(len(l.Standings), maxRows)])
	if viewerIndex := slices.IndexFunc(l.Standings, func(s Standing) bool { return s.IsViewer }); viewerIndex >= maxRows {
		rows = append(rows, l.Standings[viewerIndex])
	}
	if len(rows) == 0 {
		row := c.allocateRow(standingHeight)
		c.add(newBoxOp(row, cardCornerSize, shape{kind: kindPanel}))
		c.addEllipsis(row)
		return c
	}
	comparePoints := func(a, b Standing) int { return a.Points - b.Points }
	minPoints, maxPoints := slices.MinFunc(rows, comparePoints).Points, slices.MaxFunc(rows, comparePoints).Points
	for i, standing := range rows {
		if i > 0 {
			c.nextY -= cardGap / 2
		}
		if i == maxRows {
			c.addEllipsis(c.allocateRow(cardGap))
			c.nextY -= cardGap / 2
		}
		c.addStanding(standing, 1-float64(maxPoints-standing.Points)/float64(max(maxPoints-minPoints, 100)))
	}
	return c
}

func (c *card) addEllipsis(row image.Rectangle) {
	for _, x := range []int{-18, 0, 18} {
		c.add(drawOp{shape{kind: kindBar, colorRole: roleDraw, size: 10}, computeCenter(row).Add(image.Pt(x, 0))})
	}
}

// addStanding adds a row whose bar compares it with the other rows. barFraction is from 0 to 1.
func (c *card) addStanding(s Standing, barFraction float64) {
	const minBarLength, maxBarLength, thickness = 50, 304, 18
	row := c.allocateRow(standingHeight)
	computePoint := func(x int) image.Point { return image.Pt(row.Min.X+x, computeCenter(row).Y) }
	panel, role := shape{kind: kindPanel}, roleFirstMark
	if s.IsViewer {
		panel.emphasis, role = emphasisGlow, roleSecondMark
	}
	c.add(newBoxOp(row, cardCornerSize, panel))
	switch {
	case s.Rank <= 0:
		c.addText("-", computePoint(46), roleText, 40, 72)
	case s.Rank <= 3:
		c.add(drawOp{shape{kind: kindBar, colorRole: roleGold + colorRole(s.Rank-1), size: 40}, computePoint(46)})
		c.addText(strconv.Itoa(s.Rank), computePoint(46), roleTextOnMedal, 36, 72)
	default:
		c.addText(strconv.Itoa(s.Rank), computePoint(46), roleText, 40, 72)
	}
	c.add(newSegmentOp(computePoint(102), computePoint(102+minBarLength+int(barFraction*(maxBarLength-minBarLength))), shape{kind: kindBar, colorRole: role, size: thickness}))
	c.addText(strconv.Itoa(s.Points), computePoint(480), roleText, 42, 84)
	if s.Provisional {
		c.addText("?", computePoint(531), rolePositiveText, 36, 20)
	}
}
