package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lang/keywords"
	"crisisdrill/internal/store/redis"
	"crisisdrill/rag"
)

// A finding is one line of the doctor's report.
type finding struct {
	mark string
	text string
}

const (
	markOK      = "✓"
	markWarning = "!" // it works, but not as well as it could
	markFailure = "✗"
)

func found(mark, format string, args ...any) []finding {
	return []finding{{mark, fmt.Sprintf(format, args...)}}
}

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "doctor", Short: "Check the model, storage, fonts and chat platforms, and say what to fix",
		Args: cobra.NoArgs, RunE: withProgram(doctor),
	}
	cmd.Flags().String("channel", "", "also post test messages in the Slack or Discord channel with this `ID`, and delete them")
	return cmd
}

func doctor(ctx context.Context, a *program, cmd *cobra.Command, _ []string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	failed := false
	report := func(subject string, findings []finding) {
		for _, f := range findings {
			fmt.Fprintf(cmd.OutOrStdout(), "%s %-9s %s\n", f.mark, subject, f.text)
			failed = failed || f.mark == markFailure
		}
	}
	report("model", a.checkModel(ctx))
	report("storage", a.checkStorage(ctx))
	report("search", a.checkSearch(ctx))
	report("fonts", a.checkFont())
	report("keywords", checkDictionaries())

	adapters, err := a.adapters()
	if err != nil {
		report("chat", found(markFailure, "%v", err))
	} else if len(adapters) == 0 {
		report("chat", found(markWarning, "Neither Slack nor Discord is set up. See docs/chat.md."))
	}
	for _, adapter := range adapters {
		report(adapter.Name(), findingsOf(adapter.Diagnose(ctx)))
	}
	if channel := cmd.Flag("channel"); channel.Changed {
		a.checkChannel(cmd.Context(), adapters, channel.Value.String(), report)
	}
	if failed {
		return errors.New("some checks failed")
	}
	return nil
}

func findingsOf(diagnosis []chat.Finding) (findings []finding) {
	for _, f := range diagnosis {
		mark := markFailure
		if f.OK {
			mark = markOK
		} else if f.Warning {
			mark = markWarning
		}
		findings = append(findings, finding{mark, f.Text})
	}
	return findings
}

func (a *program) checkModel(ctx context.Context) (findings []finding) {
	if a.model == nil {
		return found(markWarning, "Offline: personas use written lines. Set LLM_PROVIDER to connect a model.")
	}
	lookAhead := "on"
	if a.Engine.LookAhead == nil {
		lookAhead = "off"
	}
	for _, provider := range a.model.Providers() {
		if err := a.Voices.Try(ctx, provider, cmp.Or(a.Lang, lang.English)); err != nil {
			findings = append(findings, found(markFailure, "%s gives no persona's reaction: %v", provider.Name(), err)...)
		} else {
			findings = append(findings, found(markOK, "%s answers as a persona. Look-ahead is %s.", provider.Name(), lookAhead)...)
		}
	}
	return findings
}

func (a *program) checkStorage(ctx context.Context) []finding {
	if err := a.Store.Ping(ctx); err != nil {
		return found(markFailure, "%v", err)
	}
	if a.redis == nil {
		return found(markOK, "SQLite, in %s", a.DataDir)
	}
	durability, err := a.redis.Durability(ctx)
	if err != nil {
		return found(markFailure, "%v", err)
	}
	verdict := map[redis.Verdict]finding{
		redis.Durable:         {markOK, "Redis, whose data would survive a restart."},
		redis.SurvivesRestart: {markOK, "Redis, whose data would survive a restart, though not every power cut."},
		redis.Unknown:         {markWarning, "Redis, which will not say whether its data would survive a restart."},
		redis.AtRisk:          {markFailure, "Redis, whose data would not all survive a restart."},
	}[durability.Verdict]
	findings := []finding{verdict}
	for _, risk := range durability.Risks {
		findings = append(findings, finding{markWarning, risk.Error()})
	}
	return findings
}

func (a *program) checkSearch(ctx context.Context) []finding {
	status, err := a.Library.Status(ctx)
	var findings []finding
	switch {
	case err != nil:
		return found(markFailure, "%v", err)
	case status.Index == rag.RediSearchIndex:
		findings = found(markOK, "The index is in RediSearch.")
	case status.Fallback != nil:
		findings = found(markOK, "The embedded index is in use, not RediSearch: %v", status.Fallback)
	default:
		findings = found(markOK, "The embedded index is in use.")
	}
	switch {
	case status.EmbeddingModel == "":
		return append(findings, found(markOK, "Text search only. Set EMBEDDING_MODEL to search by meaning too.")...)
	case status.EmbeddingError != nil:
		return append(findings, found(markFailure, "Embeddings from %s fail, so text search serves: %v", status.EmbeddingModel, status.EmbeddingError)...)
	default:
		return append(findings, found(markOK, "Embeddings come from %s.", status.EmbeddingModel)...)
	}
}

func (a *program) checkFont() []finding {
	switch path, ok := a.Painter.ChineseFont(); {
	case ok:
		return found(markOK, "Charts write Chinese with %s", path)
	case a.Font != "":
		return found(markFailure, "CRISIS_FONT names %s, which is not a TrueType font with Chinese.", a.Font)
	default:
		return found(markWarning, "No Chinese font, so charts number their lines. Install WenQuanYi Micro Hei (fonts-wqy-microhei), or set CRISIS_FONT.")
	}
}

func checkDictionaries() []finding {
	if dir, ok := keywords.Dictionaries(); ok {
		return found(markOK, "The Chinese dictionaries are in %s", dir)
	}
	return found(markWarning, "No Chinese dictionaries, so keywords are pairs of characters. Keep the release's share folder beside its bin folder.")
}
