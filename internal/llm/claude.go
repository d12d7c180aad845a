package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
)

// maxCacheMarks is how many cache_control breakpoints a request may have.
const maxCacheMarks = 4

// claude is the client for Anthropic's Messages API.
type claude struct {
	endpoint
	post   poster[option.RequestOption]
	warmer *cacheWarmer
}

func newClaude(e endpoint, web webClient) *claude {
	options := []option.RequestOption{
		option.WithoutEnvironmentDefaults(),
		option.WithBaseURL(e.base()), option.WithAPIKey(e.key), option.WithHTTPClient(web), option.WithMaxRetries(0),
	}
	if e.workspace != "" {
		options = append(options, option.WithHeader("anthropic-workspace-id", e.workspace))
	}
	client := anthropic.NewClient(options...)
	return &claude{e, client.Post, newCacheWarmer(e.model)}
}

func (a *claude) stream(ctx context.Context, c call, out *output) error {
	extra := a.extraFields(c)
	if c.mode == bySchema {
		// The SDK's own field is a map, which would lose the order of the properties.
		schema, err := withoutBounds(c.Schema)
		if err != nil {
			return err
		}
		extra["output_config.format"] = []byte(`{"type":"json_schema","schema":` + string(schema) + `}`)
	}
	started := a.warmer.await(ctx, sharedPrefix(c))
	defer started()
	var response *http.Response
	options := append(edits(extra, option.WithJSONSet, option.WithJSONDel), option.WithJSONSet("stream", !c.noStream))
	if err := a.post(ctx, "v1/messages", a.params(c), &response, options...); err != nil {
		return err
	}
	return readAnswer(response, func(body []byte) error { return readMessage(body, out) }, func(response *http.Response) error {
		started()
		return readEvents(response, out)
	})
}

func readMessage(body []byte, out *output) error {
	var message anthropic.Message
	if err := json.Unmarshal(body, &message); err != nil || message.Type == "error" {
		return cmp.Or[error](err, &errorReply{status: http.StatusOK, body: body})
	}
	for _, block := range message.Content {
		if err := out.write(block.Text, block.Thinking); err != nil {
			return err
		}
	}
	out.inputTokens, out.outputTokens, out.ending = inputTokens(message.Usage), message.Usage.OutputTokens, claudeEnding(message.StopReason)
	out.endedCleanly()
	return nil
}

func inputTokens(used anthropic.Usage) int64 {
	return used.InputTokens + used.CacheCreationInputTokens + used.CacheReadInputTokens
}

func readEvents(response *http.Response, out *output) error {
	events := ssestream.NewDecoder(response)
	for events.Next() {
		data := events.Event().Data
		if events.Event().Type == "error" {
			return &errorReply{status: http.StatusOK, body: data}
		}
		var event anthropic.MessageStreamEventUnion
		if json.Unmarshal(data, &event) != nil { // a keep-alive
			continue
		}
		switch event.Type {
		case "message_start":
			out.inputTokens = inputTokens(event.Message.Usage)
		case "content_block_delta":
			if err := out.write(event.Delta.Text, event.Delta.Thinking); err != nil {
				return err
			}
		case "message_delta":
			used := event.Usage
			out.inputTokens = max(out.inputTokens, used.InputTokens+used.CacheCreationInputTokens+used.CacheReadInputTokens)
			out.outputTokens, out.ending = used.OutputTokens, claudeEnding(event.Delta.StopReason)
		case "message_stop":
			out.endedCleanly()
			return nil
		}
	}
	return events.Err()
}

func claudeEnding(reason anthropic.StopReason) ending {
	switch reason {
	case "":
		return unfinished
	case anthropic.StopReasonRefusal:
		return refused
	case anthropic.StopReasonMaxTokens, anthropic.StopReasonModelContextWindowExceeded:
		return truncated
	default:
		return finished
	}
}

func (a *claude) params(c call) anthropic.MessageNewParams {
	params := anthropic.MessageNewParams{Model: a.model, MaxTokens: int64(c.tokenLimit())}
	if c.sendsTemperature() {
		params.SetExtraFields(map[string]any{"temperature": c.Temperature})
	}
	if strings.TrimSpace(c.System) != "" {
		params.System = []anthropic.TextBlockParam{{Text: c.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	parts := textBlocks(c)
	content := make([]anthropic.ContentBlockParamUnion, len(parts))
	for i, part := range parts {
		content[i] = anthropic.NewTextBlock(part)
		// The last part is this request's alone, and writing to the cache costs extra.
		if i < len(parts)-1 && len(params.System)+i < maxCacheMarks {
			content[i].OfText.CacheControl = anthropic.NewCacheControlEphemeralParam()
		}
	}
	params.Messages = []anthropic.MessageParam{anthropic.NewUserMessage(content...)}
	return params
}

// textBlocks joins each blank part of the prompt to a neighbour, since Claude rejects blank blocks.
func textBlocks(c call) (blocks []string) {
	pending := ""
	for _, part := range c.Prompt {
		if pending += part; strings.TrimSpace(part) != "" {
			blocks, pending = append(blocks, pending), ""
		}
	}
	if len(blocks) == 0 {
		blocks = []string{""}
	}
	blocks[len(blocks)-1] += pending + c.promptSuffix()
	return blocks
}

// sharedPrefix is the start of a call that all calls of the same kind share. The output format is
// part of what Claude caches.
func sharedPrefix(c call) string {
	prefix := c.Name + c.System
	if blocks := textBlocks(c); len(blocks) > 1 {
		prefix += blocks[0]
	}
	return prefix
}
