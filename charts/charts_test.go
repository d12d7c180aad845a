package charts_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/charts"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

var gallery = flag.String("gallery", "", "a folder to save the sample charts in, to look at")

var (
	installed = charts.New("")
	fontless  = charts.New("no-such-font.ttf")

	green = color.RGBA{0x2e, 0x9e, 0x5b, 0xff}
	grey  = color.RGBA{0xc5, 0xca, 0xd1, 0xff}
	red   = color.RGBA{0xb9, 0x2d, 0x35, 0xff}
	amber = color.RGBA{0xff, 0xe9, 0xa8, 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
)

// drawn returns a function that takes a painter's results and requires them to be an image.
func drawn(t *testing.T) func(charts.Image, error) charts.Image {
	return func(chart charts.Image, err error) charts.Image {
		t.Helper()
		require.NoError(t, err)
		return chart
	}
}

func pixels(t *testing.T, chart charts.Image) *image.RGBA {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(chart.PNG))
	require.NoError(t, err)
	bitmap := image.NewRGBA(picture.Bounds())
	draw.Draw(bitmap, bitmap.Rect, picture, image.Point{}, draw.Src)
	return bitmap
}

func area(picture *image.RGBA, colour color.RGBA) (count float64) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == colour {
				count++
			}
		}
	}
	return count
}

func TestEveryChartIsMarkedDescribedAndInsideItsFrame(t *testing.T) {
	t.Parallel()
	_, hasChinese := installed.ChineseFont()
	for s, p := range map[sample]*charts.Painter{
		{lang.English, 7, 1}: installed, {lang.English, 7, 3}: installed, {lang.English, 24, 20}: installed,
		{lang.Chinese, 7, 1}: installed, {lang.Chinese, 7, 3}: installed, {lang.Chinese, 24, 20}: installed,
		{lang.Chinese, 7, 6}: fontless,
	} {
		for kind, draw := range s.charts(p) {
			name := fmt.Sprintf("%s-%s-%d-%d", kind, s.lang, s.personas, s.rounds)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				chart := drawn(t)(draw())
				if *gallery != "" {
					require.NoError(t, os.WriteFile(filepath.Join(*gallery, name+".png"), chart.PNG, 0o644))
				}
				assert.Contains(t, chart.Alt, i18n.In(s.lang).T("drill.mark"))
				assert.NotRegexp(t, `%!|charts\.|NaN`, chart.Alt+chart.Key)
				assert.LessOrEqual(t, utf8.RuneCountInString(chart.Alt), 1000)
				assert.Equal(t, s.lang == lang.Chinese && (p == fontless || !hasChinese), chart.Key != "", chart.Key)

				picture := pixels(t, chart)
				right, footer := picture.Rect.Dx()-1, picture.Rect.Dy()-56
				mark := picture.SubImage(image.Rect(0, footer, right+1, footer+56)).(*image.RGBA)
				mark.Rect = mark.Rect.Sub(mark.Rect.Min)
				assert.InDelta(t, 0.93, area(mark, amber)/(1200*56), 0.06, "the footer is a band with writing on it")
				for y := range footer {
					if picture.RGBAAt(8, y) != white || picture.RGBAAt(right-8, y) != white {
						t.Fatalf("something runs off the side at height %d", y)
					}
				}
			})
		}
	}
}

func TestVolumeBarsMatchThePosts(t *testing.T) {
	t.Parallel()
	chart := drawn(t)(installed.Volume(charts.Volume{
		Title: "Tea", Minutes: 60, Bars: [][3]int{{100, 100, 300}, {100, 200, 200}, {}},
		Rounds: []charts.VolumeRound{{End: 2, Posts: 1000, Shares: lang.Shares{Positive: 0.2, Neutral: 0.3, Negative: 0.5}}, {End: 3}},
		Events: []charts.Event{{Kind: charts.Leak, Round: 2, Hour: 2, Title: "The memo"}},
	}))
	picture := pixels(t, chart)
	total := area(picture, green) + area(picture, grey) + area(picture, red)
	assert.InDelta(t, 0.2, area(picture, green)/total, 0.01)
	assert.InDelta(t, 0.5, area(picture, red)/total, 0.01)
	assert.Contains(t, chart.Alt,
		"The peak is 500, at 0 h; Round 2: no posts; Round 1: 20% positive, 30% neutral, 50% negative, of 1,000 posts; Leak at 2 h: The memo.")
}

func TestASmallWaveShowsBesideALargeOne(t *testing.T) {
	t.Parallel()
	chart := charts.Volume{Minutes: 5, Bars: [][3]int{{0, 0, 90_000}, {900, 0, 0}}, Rounds: []charts.VolumeRound{{End: 5.0 / 60}, {End: 10.0 / 60}}}
	chart.Compressed = chart.Dwarfed()
	image := drawn(t)(installed.Volume(chart))
	assert.InDelta(t, 0.1, area(pixels(t, image), green)/area(pixels(t, image), red), 0.02)
	assert.Contains(t, image.Alt, "posts every 5 min")
}

func TestAltTextGivesTheData(t *testing.T) {
	t.Parallel()
	must, nan := drawn(t), math.NaN()
	assert.Contains(t, must(installed.Stance(charts.Stance{Strategies: []string{"Deny", "Admit"}, Lines: []charts.Line{
		{Name: "Late", Stances: []float64{nan, 0.1, -0.001}}, {Name: "Never", Stances: []float64{nan}}, {Name: "Left", Stances: []float64{-0.2, -0.9, nan}},
	}})).Alt, "Left −0.20 to −0.90; Late +0.10 to 0.00; round 1's strategy: Deny; round 2's strategy: Admit.")
	assert.Contains(t, must(installed.WhatIf(charts.WhatIf{Taken: "A", Other: "B", Rows: []charts.WhatIfRow{{"Ann", 0.1, 0.2, -0.3}}})).Alt,
		"after the chosen “A”, and after “B” instead. Ann +0.10, +0.20, −0.30.")
	assert.Contains(t, must(installed.Compare(charts.Compare{Drafts: []string{"Sorry", "No"}, Groups: []charts.CompareGroup{{"Victims", []charts.Change{{0.2, 0.05}, {-0.1, 0}}}}})).Alt,
		"Draft 1 (Sorry): Victims +0.20 ±0.05; Draft 2 (No): Victims −0.10.")
	assert.Contains(t, must(installed.Scores(charts.Scores{Drills: []charts.ScorePoint{{"May", 40}, {"June", 71.6}}})).Alt, "June: 72; May: 40.")
	assert.Contains(t, must(installed.Risks(charts.Risks{Risks: []charts.Risk{{"A leak", 2, 7}}})).Alt, "A leak: medium likelihood, high impact.")
}

func TestTextWithoutAFontIsNumberedOrLeftOut(t *testing.T) {
	t.Parallel()
	named := func(names ...string) charts.Image {
		var chart charts.Stance
		for i, name := range names {
			chart.Lines = append(chart.Lines, charts.Line{Name: name, Stances: []float64{0, float64(i) / 4}})
		}
		return drawn(t)(fontless.Stance(chart))
	}
	awkward, plain := named("Tom 🍵\n", "林小雨", "👩‍🔬"), named("Tom", "[2]", "[3]")
	assert.True(t, bytes.Equal(plain.PNG, awkward.PNG))
	assert.Equal(t, "Text that the chart has no font for: [2] 林小雨; [3] 👩‍🔬", awkward.Key)
	assert.Empty(t, plain.Key)

	chinese := drawn(t)(fontless.Volume(sample{lang.Chinese, 7, 1}.volume()))
	english := drawn(t)(fontless.Volume(sample{lang.English, 7, 1}.volume()))
	assert.True(t, bytes.Equal(english.PNG, chinese.PNG))
	assert.Contains(t, chinese.Alt, "第 1 轮：正面")

	path, ok := fontless.ChineseFont()
	assert.Equal(t, "no-such-font.ttf", path)
	assert.False(t, ok)
}

func TestDataThatCannotBeShown(t *testing.T) {
	t.Parallel()
	_, err := installed.Stance(charts.Stance{Strategies: []string{"A"}})
	require.ErrorIs(t, err, charts.ErrNoData)
	_, err = installed.Volume(charts.Volume{Minutes: 60, Bars: make([][3]int, 9), Rounds: make([]charts.VolumeRound, charts.MaxRows+1)})
	require.ErrorContains(t, err, "121 rows")
	_, err = installed.Compare(charts.Compare{Drafts: []string{"A", "B"}, Groups: []charts.CompareGroup{{Name: "Victims"}}})
	require.ErrorContains(t, err, "0 changes for 2 drafts")
}

func TestValuesOffTheScaleAreDrawnAtItsEnd(t *testing.T) {
	t.Parallel()
	through := func(stance float64) []byte {
		return drawn(t)(installed.Stance(charts.Stance{Lines: []charts.Line{{Name: "Ann", Stances: []float64{0, stance, 0}}}})).PNG
	}
	assert.True(t, bytes.Equal(through(1), through(math.Inf(1))))
	assert.False(t, bytes.Equal(through(1), through(0.9)))
}

// BenchmarkScoreboard draws the two images that follow every round.
func BenchmarkScoreboard(b *testing.B) {
	for _, s := range []sample{{lang.English, 7, 3}, {lang.Chinese, 7, 3}, {lang.English, 24, 20}, {lang.Chinese, 24, 20}} {
		b.Run(fmt.Sprintf("%s/%d personas/%d rounds", s.lang, s.personas, s.rounds), func(b *testing.B) {
			b.ReportAllocs()
			volume, stance := s.volume(), s.stance()
			for b.Loop() {
				_, err := installed.Volume(volume)
				require.NoError(b, err)
				_, err = installed.Stance(stance)
				require.NoError(b, err)
			}
		})
	}
}
