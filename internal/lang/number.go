package lang

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	numberPart = regexp.MustCompile(`\p{Nd}+(?:[.,]\p{Nd}+)*|[a-z]+|\p{Han}`)

	units = map[string]float64{
		"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
		"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19,
		"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
		"一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
	}
	// A small scale multiplies the number before it, and a large one all that came since the last.
	smallScales = map[string]float64{"hundred": 100, "十": 10, "百": 100, "千": 1000}
	largeScales = map[string]float64{"thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9, "万": 1e4, "亿": 1e8}
)

// Number reads a folded number, in digits or in the words of either language. Other words count for nothing.
func Number(number string) float64 {
	var total, group, last float64
	for _, part := range numberPart.FindAllString(number, -1) {
		n, _ := strconv.ParseFloat(strings.ReplaceAll(part, ",", ""), 64) // a word is zero here
		switch {
		case smallScales[part] > 0:
			group, last = group+max(last, 1)*smallScales[part], 0
		case largeScales[part] > 0:
			total, group, last = total+(group+last)*largeScales[part], 0, 0
		default:
			last += n + units[part]
		}
	}
	return total + group + last
}
