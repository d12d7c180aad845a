package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"
)

// openAI is the client for Chat Completions, at OpenAI and at compatible services.
type openAI struct {
	endpoint
	post poster[option.RequestOption]
}

// poster is an SDK client's Post method. A field that held the client itself would make the linker keep
// every service of that SDK, since templates can call any method that reflection can reach.
type poster[Option any] func(ctx context.Context, path string, params, response any, options ...Option) error

func newOpenAI(e endpoint, web webClient) *openAI {
	key := option.WithAPIKey(e.key)
	if e.isDatedAzure() {
		key = option.WithHeader("Api-Key", e.key)
	}
	// openai.NewClient would add OPENAI_ORG_ID and more from the environment, whatever the base URL.
	client := openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(e.base()), key, option.WithHTTPClient(web), option.WithMaxRetries(0),
	}}
	return &openAI{e, client.Post}
}

func (o *openAI) stream(ctx context.Context, c call, out *output) error {
	var response *http.Response
	if err := o.post(ctx, "chat/completions", o.params(c), &response, o.options(c)...); err != nil {
		return err
	}
	return readAnswer(response, func(body []byte) error {
		err := readChunk(body, out)
		if err == nil {
			out.endedCleanly()
		}
		return err
	}, func(response *http.Response) error {
		events := ssestream.NewDecoder(response)
		for events.Next() {
			data := bytes.TrimSpace(events.Event().Data)
			if string(data) == "[DONE]" {
				out.endedCleanly()
				break
			}
			if err := readChunk(data, out); err != nil {
				return err
			}
		}
		return events.Err()
	})
}

func (o *openAI) params(c call) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: o.model}
	if c.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(c.System))
	}
	params.Messages = append(params.Messages, openai.UserMessage(c.prompt()))
	if c.sendsTemperature() {
		params.Temperature = openai.Float(c.Temperature)
	}
	if !c.noStream && !c.noStreamUsage {
		params.StreamOptions.IncludeUsage = openai.Bool(true)
	}
	switch c.mode {
	case bySchema:
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: c.Name, Schema: c.schemaJSON, Strict: openai.Bool(c.strict)},
		}
	case byObject:
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return params
}

func (o *openAI) options(c call) []option.RequestOption {
	limitField := o.dialect.limitField
	if c.otherLimitField {
		limitField = maxTokensField
		if o.dialect.limitField == maxTokensField {
			limitField = maxCompletionTokensField
		}
	}
	options := []option.RequestOption{option.WithJSONSet("stream", !c.noStream), option.WithJSONSet(limitField, c.tokenLimit())}
	return append(options, edits(o.extraFields(c), option.WithJSONSet, option.WithJSONDel)...)
}

// edits turns fields into an SDK's options, an object before the paths into it.
func edits[Option any](f fields, set func(string, any) Option, remove func(string) Option) (options []Option) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if string(f[path]) == "null" {
			options = append(options, remove(path))
		} else {
			options = append(options, set(path, f[path]))
		}
	}
	return options
}

// chunk replaces the SDK's type, which lacks the fields of compatible services and is far slower to
// decode.
type chunk struct {
	Choices []struct {
		Delta        chunkText `json:"delta"`
		Message      chunkText `json:"message"`
		FinishReason string    `json:"finish_reason"`
	} `json:"choices"`
	Usage struct {
		PromptTokens     int64 `json:"prompt_tokens"`
		CompletionTokens int64 `json:"completion_tokens"`
	} `json:"usage"`
	Error    *json.RawMessage `json:"error"`
	BaseResp struct {
		StatusCode int `json:"status_code"`
	} `json:"base_resp"`
}

type chunkText struct {
	Content          content `json:"content"`
	Refusal          string  `json:"refusal"`
	Reasoning        string  `json:"reasoning"`
	ReasoningContent string  `json:"reasoning_content"`
}

// content is a string, or a list of parts of which some may be thinking.
type content struct{ text, thinking string }

func (c *content) UnmarshalJSON(data []byte) error {
	for _, part := range gjson.ParseBytes(data).Array() {
		switch part.Get("type").Str {
		case "thinking", "reasoning":
			c.thinking += cmp.Or(part.Get("text").Str, part.Get("thinking").Str, part.Get("thinking.0.text").Str)
		default:
			c.text += cmp.Or(part.Str, part.Get("text").Str)
		}
	}
	return nil
}

// filteredReasons are how the finish reason of a withheld answer begins, in lower case.
var filteredReasons = regexp.MustCompile(`^(content_filter|sensitive|safety|prohibited_content|blocklist|recitation|refusal|guardrail)`)

func readChunk(data []byte, out *output) error {
	if len(data) == 0 {
		return nil
	}
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return fmt.Errorf("reading the stream: %w", err)
	}
	if c.Error != nil || c.BaseResp.StatusCode != 0 {
		return &errorReply{status: http.StatusOK, body: data}
	}
	out.inputTokens = max(out.inputTokens, c.Usage.PromptTokens)
	out.outputTokens = max(out.outputTokens, c.Usage.CompletionTokens)
	if len(c.Choices) == 0 {
		return nil
	}
	choice := c.Choices[0]
	text := choice.Delta
	if out.text.Len() == 0 { // MiniMax ends a stream with the whole message again.
		text = cmp.Or(text, choice.Message)
	}
	if err := out.write(text.Content.text, cmp.Or(text.ReasoningContent, text.Reasoning, text.Content.thinking)); err != nil {
		return err
	}
	switch reason := strings.ToLower(choice.FinishReason); {
	case out.ending == refused, text.Refusal != "", filteredReasons.MatchString(reason):
		out.ending = refused
	case reason == "length", reason == "max_tokens", reason == "model_length":
		out.ending = truncated
	case reason == "insufficient_system_resource":
		return &failure{kind: throttled, message: "the service ran out of capacity during the answer"}
	case reason == "error":
		return &failure{kind: broken, message: "the service failed during the answer"}
	case reason != "":
		out.ending = finished
	}
	return nil
}
