package llm

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
)

// Config chooses the model and says how to reach it. A zero field takes its default.
type Config struct {
	// Provider is openai, claude, ollama or offline. Unset means offline, whatever keys are set.
	Provider string `env:"LLM_PROVIDER"`
	// FallbackProvider takes over while the first is down, out of credit or rejects its key.
	FallbackProvider string `env:"LLM_FALLBACK_PROVIDER"`
	// Concurrency limits the calls in flight: 32 by default, and 1 for Ollama.
	Concurrency int `env:"LLM_CONCURRENCY"`
	// Timeout is the longest wait for an answer's next piece; the whole may take ten times as long.
	// It is 30 s by default, and 5 min for Ollama or at a concurrency of 1.
	Timeout time.Duration `env:"LLM_TIMEOUT"`
	// RetryWait comes before the first retry, and doubles for each further one. It is 400 ms by default.
	RetryWait time.Duration `env:"LLM_RETRY_WAIT"`
	// Debug logs every prompt and reply.
	Debug bool `env:"LLM_DEBUG"`

	OpenAIKey     string `env:"OPENAI_API_KEY"`
	OpenAIBaseURL string `env:"OPENAI_BASE_URL"`
	OpenAIModel   string `env:"OPENAI_MODEL"`
	// OpenAIContext is the context size, in tokens, of a server that has a small one.
	OpenAIContext int `env:"OPENAI_CONTEXT"`
	// OpenAIDialect names the vendor where the base URL does not, as behind a gateway.
	OpenAIDialect string `env:"OPENAI_DIALECT"`
	// OpenAIJSONMode is the first way tried of asking for JSON: schema, object or prompt.
	OpenAIJSONMode string `env:"OPENAI_JSON_MODE"`
	// OpenAIMaxTokensField is the body field that limits an answer's length.
	OpenAIMaxTokensField string `env:"OPENAI_MAX_TOKENS_FIELD"`
	// OpenAIExtraBody is a JSON object merged into every request's body. A dotted name reaches into a
	// nested object, and null removes a field. The other providers' extra bodies work alike.
	OpenAIExtraBody string `env:"OPENAI_EXTRA_BODY"`

	ClaudeKey       string `env:"ANTHROPIC_API_KEY"`
	ClaudeBaseURL   string `env:"ANTHROPIC_BASE_URL"`
	ClaudeModel     string `env:"CLAUDE_MODEL"`
	ClaudeExtraBody string `env:"CLAUDE_EXTRA_BODY"`
	// ClaudeWorkspace is needed with a key that belongs to no one workspace.
	ClaudeWorkspace string `env:"ANTHROPIC_WORKSPACE_ID"`

	OllamaBaseURL string `env:"OLLAMA_BASE_URL"`
	OllamaModel   string `env:"OLLAMA_MODEL"`
	// OllamaContext is the context size to ask for, in tokens: 16,384 by default.
	OllamaContext   int    `env:"OLLAMA_CONTEXT"`
	OllamaExtraBody string `env:"OLLAMA_EXTRA_BODY"`

	// Observe, if set, is called after every Complete, with the request's name. It must be safe for
	// concurrent use.
	Observe func(name string, took time.Duration, usage Usage, err error) `env:"-"`
}

const (
	providerOpenAI  = "openai"
	providerClaude  = "claude"
	providerOllama  = "ollama"
	providerOffline = "offline"

	defaultOpenAIURL     = "https://api.openai.com/v1"
	defaultOpenAIModel   = "gpt-5.4-mini"
	defaultClaudeURL     = "https://api.anthropic.com"
	defaultClaudeModel   = "claude-haiku-4-5"
	defaultOllamaURL     = "http://127.0.0.1:11434"
	defaultOllamaContext = 16384

	hostedConcurrency = 32
	hostedTimeout     = 30 * time.Second
	localTimeout      = 5 * time.Minute
	defaultRetryWait  = 400 * time.Millisecond
)

// Offline reports that no model is to be used.
func (c Config) Offline() bool { return providerNamed(c.Provider) == providerOffline }

// UsesOpenAIItself reports that the chosen provider is OpenAI's own endpoint, not a compatible one.
func (c Config) UsesOpenAIItself() bool {
	base, err := c.openAIURL()
	return providerNamed(c.Provider) == providerOpenAI && err == nil && base.Hostname() == "api.openai.com"
}

func providerNamed(name string) string {
	name = folded(name)
	if name == "anthropic" {
		return providerClaude
	}
	return cmp.Or(name, providerOffline)
}

// endpoint is one provider's settings, checked and with the defaults filled in.
type endpoint struct {
	provider      string
	url           *url.URL
	key           string
	workspace     string
	model         string
	contextTokens int
	dialect       dialect
	extraBody     fields
}

// base is the URL as the SDKs take it. Its query is added to each request by the webClient.
func (e endpoint) base() string {
	base := *e.url
	base.RawQuery, base.Fragment = "", ""
	return base.String() + "/"
}

// endpoint reads the settings of the provider that the given setting names.
func (c Config) endpoint(setting, provider string) (endpoint, error) {
	switch providerNamed(provider) {
	case providerOpenAI:
		return c.openAIEndpoint()
	case providerClaude:
		return c.claudeEndpoint()
	case providerOllama:
		return c.ollamaEndpoint()
	}
	return endpoint{}, i18n.NewProblem("llm.unknown_provider", setting, provider)
}

func (c Config) openAIURL() (*url.URL, error) {
	return parseBaseURL("OPENAI_BASE_URL", cmp.Or(c.OpenAIBaseURL, defaultOpenAIURL), "/chat/completions")
}

func (c Config) openAIEndpoint() (e endpoint, err error) {
	e = endpoint{provider: providerOpenAI, model: strings.TrimSpace(c.OpenAIModel), contextTokens: c.OpenAIContext}
	if e.url, err = c.openAIURL(); err != nil {
		return e, err
	}
	if e.key, err = parseKey("OPENAI_API_KEY", c.OpenAIKey); err != nil {
		return e, err
	}
	// A self-hosted server, such as llama.cpp, may need neither a key nor a model's name.
	vendor := dialectAt(e.url.Hostname())
	if e.key == "" && vendor.name != genericDialect {
		return e, i18n.NewProblem("llm.missing", e.provider, "OPENAI_API_KEY")
	}
	if e.model == "" && !slices.Contains([]string{genericDialect, providerOpenAI, azureDialect}, vendor.name) {
		return e, i18n.NewProblem("llm.missing", e.provider, "OPENAI_MODEL")
	}
	if looksLikeAzure(e.url) {
		vendor = dialectAt("openai.azure.com")
	}
	if e.dialect, err = c.overridden(vendor); err != nil {
		return e, err
	}
	if vendor.name == azureDialect || e.dialect.name == azureDialect {
		e.model = cmp.Or(e.model, completeAzure(e.url))
	}
	e.model = cmp.Or(e.model, defaultOpenAIModel)
	e.extraBody, err = parseFields("OPENAI_EXTRA_BODY", c.OpenAIExtraBody)
	return e, err
}

// overridden applies the operator's corrections to a row of the dialect table.
func (c Config) overridden(d dialect) (dialect, error) {
	if c.OpenAIDialect != "" {
		i, err := parseChoice("OPENAI_DIALECT", c.OpenAIDialect, dialectNames())
		if err != nil {
			return d, err
		}
		d = openAIDialects[i]
	}
	if c.OpenAIJSONMode != "" {
		i, err := parseChoice("OPENAI_JSON_MODE", c.OpenAIJSONMode, jsonModeNames)
		if err != nil {
			return d, err
		}
		d.mode = jsonMode(i)
	}
	d.limitField = cmp.Or(strings.TrimSpace(c.OpenAIMaxTokensField), d.limitField, maxTokensField)
	return d, nil
}

func (c Config) claudeEndpoint() (e endpoint, err error) {
	e = endpoint{provider: providerClaude, model: cmp.Or(strings.TrimSpace(c.ClaudeModel), defaultClaudeModel), dialect: claudeDialect}
	if e.url, err = parseBaseURL("ANTHROPIC_BASE_URL", cmp.Or(c.ClaudeBaseURL, defaultClaudeURL), "/messages", "/v1"); err != nil {
		return e, err
	}
	if e.key, err = parseKey("ANTHROPIC_API_KEY", c.ClaudeKey); err != nil {
		return e, err
	}
	if e.key == "" {
		return e, i18n.NewProblem("llm.missing", e.provider, "ANTHROPIC_API_KEY")
	}
	if e.workspace, err = parseKey("ANTHROPIC_WORKSPACE_ID", c.ClaudeWorkspace); err != nil {
		return e, err
	}
	e.extraBody, err = parseFields("CLAUDE_EXTRA_BODY", c.ClaudeExtraBody)
	return e, err
}

func (c Config) ollamaEndpoint() (e endpoint, err error) {
	e = endpoint{
		provider: providerOllama, model: strings.TrimSpace(c.OllamaModel), dialect: ollamaDialect,
		contextTokens: cmp.Or(c.OllamaContext, defaultOllamaContext),
	}
	if e.url, err = parseBaseURL("OLLAMA_BASE_URL", cmp.Or(c.OllamaBaseURL, defaultOllamaURL), "/chat", "/api", "/v1"); err != nil {
		return e, err
	}
	if e.model == "" {
		return e, i18n.NewProblem("llm.missing", e.provider, "OLLAMA_MODEL")
	}
	e.extraBody, err = parseFields("OLLAMA_EXTRA_BODY", c.OllamaExtraBody)
	return e, err
}

func (c Config) checkNumbers() error {
	for setting, value := range map[string]int64{
		"LLM_CONCURRENCY": int64(c.Concurrency), "LLM_TIMEOUT": int64(c.Timeout), "LLM_RETRY_WAIT": int64(c.RetryWait),
		"OPENAI_CONTEXT": int64(c.OpenAIContext), "OLLAMA_CONTEXT": int64(c.OllamaContext),
	} {
		if value < 0 {
			return i18n.NewProblem("llm.negative", setting)
		}
	}
	return nil
}

// parseBaseURL drops the endings, last first, that people paste along with a base URL. Its error
// leaves the address out, since that may hold a password.
func parseBaseURL(setting, address string, endings ...string) (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, i18n.NewProblem("llm.bad_url", setting)
	}
	base.Path = strings.TrimRight(base.Path, "/")
	for _, ending := range endings {
		base.Path = strings.TrimSuffix(base.Path, ending)
	}
	return base, nil
}

func parseKey(setting, key string) (string, error) {
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", i18n.NewProblem("llm.bad_key", setting)
	}
	return key, nil
}

func parseChoice(setting, value string, choices []string) (int, error) {
	i := slices.Index(choices, folded(value))
	if i < 0 {
		return 0, i18n.NewProblem("llm.bad_choice", setting, value, strings.Join(choices, ", "))
	}
	return i, nil
}

func parseFields(setting, object string) (parsed fields, err error) {
	if strings.TrimSpace(object) != "" && json.Unmarshal([]byte(object), &parsed) != nil {
		return nil, i18n.NewProblem("llm.bad_body", setting)
	}
	return parsed, nil
}

func folded(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
