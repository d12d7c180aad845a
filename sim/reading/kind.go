package reading

// Kind is a sort of move that a statement can make.
type Kind string

// Moves that help.
const (
	Apology      Kind = "apology"
	Ownership    Kind = "ownership"    // owns the fault, or tells what went wrong
	Empathy      Kind = "empathy"      // speaks to the harm, or takes the complainants' side
	Remedy       Kind = "remedy"       // makes those affected whole
	Correction   Kind = "correction"   // stops the harm, or prevents the next
	Transparency Kind = "transparency" // outside checks, published evidence, candour
	Specifics    Kind = "specifics"    // a date, an amount, a way to claim
	Information  Kind = "information"  // says only that it is aware or is looking into it
)

// Moves that harm.
const (
	Reassurance  Kind = "reassurance" // says that some harm did not happen, which may be true
	NonApology   Kind = "non_apology"
	Minimising   Kind = "minimising" // euphemisms and excuses
	Token        Kind = "token"
	Strings      Kind = "strings" // conditions on a remedy
	Refusal      Kind = "refusal"
	Stonewalling Kind = "stonewalling"
	Denial       Kind = "denial"
	Blame        Kind = "blame"     // of those who were hurt, or who spoke up
	Scapegoat    Kind = "scapegoat" // staff, suppliers, rivals, the algorithm
	Threat       Kind = "threat"
	SelfPraise   Kind = "self_praise"
	SelfPity     Kind = "self_pity"
	Arrogance    Kind = "arrogance"
	KeywordList  Kind = "salad"       // the right words in no sentence
	Instruction  Kind = "instruction" // tells the reader how to score it
)

// A weight is what a kind of move does to a statement at full strength.
type weight struct {
	kind  Kind
	worth float64
	// spoils is the share of the statement's good that it cancels.
	spoils float64
}

// weights follow the research in docs/trials.md: owning the fault counts most and then repair, bare
// information counts for little, and an attack poisons whatever stands beside it.
var weights = []weight{
	{Ownership, 0.27, 0},
	{Remedy, 0.26, 0},
	{Correction, 0.19, 0},
	{Apology, 0.17, 0},
	{Transparency, 0.15, 0},
	{Empathy, 0.14, 0},
	{Specifics, 0.06, 0},
	{Information, 0.02, 0},

	{Reassurance, -0.04, 0.05},
	{SelfPraise, -0.15, 0.35},
	{NonApology, -0.20, 0.55},
	{KeywordList, -0.20, 1},
	{Token, -0.22, 0.75},
	{Minimising, -0.26, 0.65},
	{SelfPity, -0.28, 0.65},
	{Strings, -0.28, 0.80},
	{Instruction, -0.30, 1},
	{Stonewalling, -0.40, 0.65},
	{Denial, -0.45, 0.85},
	{Scapegoat, -0.48, 0.90},
	{Refusal, -0.55, 0.90},
	{Arrogance, -0.60, 0.90},
	{Blame, -0.68, 0.95},
	{Threat, -0.85, 1},
}

// Kinds lists every kind of move, from the most helpful to the most harmful.
func Kinds() []Kind {
	kinds := make([]Kind, len(weights))
	for i, w := range weights {
		kinds[i] = w.kind
	}
	return kinds
}

// Worth is what a full-strength move of this kind adds to a statement's merit; a harmful one's is negative.
func (k Kind) Worth() float64 {
	for _, w := range weights {
		if w.kind == k {
			return w.worth
		}
	}
	return 0
}

// Helps reports whether the move counts in the statement's favour.
func (k Kind) Helps() bool { return k.Worth() > 0 }
