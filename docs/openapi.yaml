openapi: 3.1.0
info:
  title: Crisis Drill
  version: "1"
  description: |
    The API of `crisis serve`, which the room in the browser is built on. docs/room.md has examples and limits.

    Every request needs a bearer token: the API token, or the part of a link after `#`. Each operation
    names the roles that it allows, besides the API token (`owner`), which acts as the host of every room
    and may read every drill. A drill that a token may not watch is reported as missing.

    Errors and private replies follow `Accept-Language` (`en` or `zh`); what belongs to a drill is in the
    drill's language. The query `lang` overrides that for the interface's own words, though not for a drill's content.
servers:
  - url: http://127.0.0.1:8470
security:
  - bearer: []

paths:
  /metrics:
    get:
      summary: Prometheus metrics. The API token only.
      responses:
        "200": {description: The metrics., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/session:
    get:
      summary: What the token is. Any role.
      responses:
        "200": {description: The session., content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Give a name, which makes a guest of `invited` and renames a `host`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, maxLength: 32, description: Unique in the room.}
                earlier:
                  type: string
                  description: A token of this room's host or of one of its guests. With it, `invited` needs no name, and stays that person.
      responses:
        "201": {description: "The session, with the token to use from now on.", content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/scenarios:
    get:
      summary: The built-in scenarios, then those saved from a room. Host or guest.
      parameters:
        - {name: lang, in: query, schema: {$ref: "#/components/schemas/Lang"}}
        - $ref: "#/components/parameters/RoomQuery"
      responses:
        "200": {description: The scenarios., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Scenario"}}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/scenarios/{key}/run-sheet:
    get:
      summary: The facilitator's run sheet, which holds the secrets. A host who may export the scenario.
      parameters:
        - {name: key, in: path, required: true, schema: {type: string, examples: [payday_outage]}}
        - {name: format, in: query, schema: {enum: [html, md], default: html}}
        - {name: lang, in: query, schema: {$ref: "#/components/schemas/Lang"}}
        - $ref: "#/components/parameters/RoomQuery"
      responses:
        "200": {description: A file., content: {text/html: {}, text/markdown: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills:
    get:
      summary: A room's drills, branches and councils, the newest first. Host or guest.
      parameters:
        - $ref: "#/components/parameters/RoomQuery"
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema:
                type: array
                items: {type: object, properties: {id: {type: string}, since: {type: string, format: date-time}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Start a drill, with the host as its facilitator. Host.
      description: A room has one main drill at a time, and answers 409 while it is live. Name another room to run more.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [scenario]
              properties:
                scenario: {type: string, examples: [tea_safety]}
                lang: {$ref: "#/components/schemas/Lang"}
                rounds: {type: integer, minimum: 1, maximum: 20}
                live: {type: boolean, description: Play against a running clock.}
                speed: {type: number, minimum: 1, maximum: 100000, description: "Simulated seconds to a real one. Needs `live`."}
                minutes: {type: integer, minimum: 1, maximum: 1440, default: 45, description: "The real length, in place of a speed. Needs `live`."}
                write_first: {type: boolean, description: Hold back A and B until the team has a wording of its own.}
                room: {$ref: "#/components/schemas/RoomName"}
      responses:
        "201": {description: The drill., content: {application/json: {schema: {$ref: "#/components/schemas/Outlook"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: Where a drill stands. Anyone who may watch it.
      responses:
        "200": {description: The drill., content: {application/json: {schema: {$ref: "#/components/schemas/Outlook"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete a drill or council for good, with all that it stored. Its facilitator, its room's host, or the API token.
      description: The councils that were held in a drill go with it. Its branches stay.
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/files/{message}/{name}:
    parameters:
      - {$ref: "#/components/parameters/Drill"}
      - {name: message, in: path, required: true, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      summary: An image or a document of a thread, at the `url` that its message gives. Anyone who may watch the drill.
      responses:
        "200": {description: The file., content: {"*/*": {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/ballot:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: The current round's ballot. Anyone who may watch the drill.
      responses:
        "200": {description: The ballot., content: {application/json: {schema: {$ref: "#/components/schemas/Ballot"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/votes:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Cast or change the caller's one vote. Host or guest.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [option]
              properties:
                option: {type: string, examples: [A]}
                ballot: {$ref: "#/components/schemas/BallotID"}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/options:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Add a wording to the ballot. Host or guest.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, maxLength: 3000}
                to: {$ref: "#/components/schemas/Venues"}
                ballot: {$ref: "#/components/schemas/BallotID"}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/moves:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Decide the round without a vote. The host or guest who facilitates the drill.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [move]
              properties:
                move: {type: string, maxLength: 3000, description: "An option's letter, or a statement."}
                to: {$ref: "#/components/schemas/Venues"}
                ballot: {$ref: "#/components/schemas/BallotID"}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/inbox:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: The caller's requests, in order of arrival. A guest gets their role's and those of empty roles; whoever may see secrets gets all.
      responses:
        "200": {description: The requests., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Request"}}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/inbox/{request}:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/Request"}]
    get:
      summary: One of those requests, with its answers and their replies. Anyone else's is a 404.
      responses:
        "200":
          description: The request.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
                properties:
                  title: {type: string}
                  party: {$ref: "#/components/schemas/Party"}
                  missed: {type: boolean, description: "Its deadline passed, even if it was answered later."}
                  answers: {type: array, items: {$ref: "#/components/schemas/Mail"}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/inbox/{request}/answers:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/Request"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Answer a request. The host or guest whose inbox it is in, or who facilitates.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, maxLength: 3000}
      responses:
        "200": {$ref: "#/components/responses/Mail"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/inbox/{request}/pass:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/Request"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Pass a request to another role. The same callers.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties:
                to: {type: string, description: The id of a team role.}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/messages:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Write to one audience that has not asked. Host or guest.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to, text]
              properties:
                to: {$ref: "#/components/schemas/Party"}
                persona: {type: string, description: "With `post`, the id or name of the post's author."}
                text: {type: string, maxLength: 3000}
      responses:
        "200": {$ref: "#/components/responses/Mail"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/sources:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: Whom the team can ask, and what they have answered. Anyone who may watch the drill.
      responses:
        "200": {description: The sources., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Source"}}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/enquiries:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Ask a source. Its answer is a `learnt` event. Host or guest.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [source]
              properties:
                source: {type: string, description: Its id.}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/events:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/LastEventID"}]
    get:
      summary: The drill's log, past and future. Anyone who may watch the drill.
      description: |
        Each server-sent event is named by its `type`, among them `ballot_opened`, `offered`, `statement`, `post`,
        `scoreboard`, `epilogue` and `ended`. Those whose audience is `facilitator`, and the seed, go only to a caller who may
        see the drill's secrets. The stream ends when the drill is over.
      responses:
        "200": {description: "A stream, with this in each event's data.", content: {text/event-stream: {schema: {$ref: "#/components/schemas/Event"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/stream:
    parameters: [{$ref: "#/components/parameters/Drill"}, {$ref: "#/components/parameters/LastEventID"}]
    get:
      summary: Any platform's drill as cards, drawn from its log. Anyone who may watch the drill.
      responses:
        "200": {$ref: "#/components/responses/Cards"}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/report:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: The debrief. Anyone who may watch the drill, but a projector only once it is over.
      description: While the drill is live, the report holds nothing hidden.
      parameters:
        - {name: format, in: query, schema: {enum: [json, html, md], default: json}}
        - {name: brief, in: query, description: "Only the two-page brief.", schema: {type: boolean, default: false}}
      responses:
        "200": {description: A file., content: {application/json: {}, text/html: {}, text/markdown: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/run-sheet:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: The run sheet, with this drill's clock or rounds. The host, or the drill's facilitator.
      parameters:
        - {name: format, in: query, schema: {enum: [html, md], default: html}}
      responses:
        "200": {description: A file., content: {text/html: {}, text/markdown: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/links:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: Links to the drill's read-only views. The host, or the guest who facilitates it.
      responses:
        "200":
          description: The links.
          content:
            application/json:
              schema: {type: object, properties: {projector: {type: string, format: uri}, facilitator: {type: string, format: uri}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/backstage:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: Hidden facts, and each persona's thoughts and memory. The host, or the drill's facilitator.
      responses:
        "200":
          description: The secrets.
          content:
            application/json:
              schema:
                type: object
                properties:
                  secrets: {$ref: "#/components/schemas/Card"}
                  minds:
                    type: array
                    items:
                      type: object
                      properties: {name: {type: string}, avatar: {type: integer}, monogram: {type: string}, colour: {type: string}, card: {$ref: "#/components/schemas/Card"}}
        default: {$ref: "#/components/responses/Error"}

  /api/drills/{drill}/traces:
    parameters: [{$ref: "#/components/parameters/Drill"}]
    get:
      summary: The drill's model calls, except those made during the open vote. The host, or the drill's facilitator.
      responses:
        "200": {description: "The calls, the oldest first.", content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Trace"}}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/invitations:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The invitations that still work, the newest first. Host.
      responses:
        "200": {description: The list., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Invitation"}}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Make another invitation. Host.
      responses:
        "201": {description: The invitation., content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/invitations/{invitation}:
    parameters: [{$ref: "#/components/parameters/Room"}, {name: invitation, in: path, required: true, schema: {type: string}}]
    delete:
      summary: Void an invitation. Those who have joined by it stay. Host.
      responses:
        "204": {description: Voided.}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/guests:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The room's guests, by name. Host.
      responses:
        "200": {description: The list., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Guest"}}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/guests/{guest}:
    parameters: [{$ref: "#/components/parameters/Room"}, {name: guest, in: path, required: true, schema: {type: string}}]
    delete:
      summary: Void a guest's token, take back their votes on open ballots, and free their name. Host.
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/actions:
    parameters: [{$ref: "#/components/parameters/Room"}, {$ref: "#/components/parameters/IdempotencyKey"}]
    post:
      summary: Give any chat command, click a button or submit a form. Host or guest; only a host sends files.
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Order"}}
          multipart/form-data:
            schema:
              type: object
              required: [action]
              properties:
                action: {$ref: "#/components/schemas/Order"}
                file: {$ref: "#/components/schemas/Uploads"}
      responses:
        "200":
          description: |
            Server-sent events: any number of `answer` (an Answer, each replacing the last), then one `outcome`,
            `{"refused": false, "opened": "<id of the thread that it started, if any>"}`. If the command only showed how
            things stand, `refresh` has the command that shows it again. `keep` marks a result that took work.
          content: {text/event-stream: {}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/suggestions:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: Complete a half-typed command. Host or guest.
      parameters:
        - {name: line, in: query, schema: {type: string, examples: [/start te]}}
        - {name: drill, in: query, schema: {type: string}}
      responses:
        "200":
          description: Lines that could take its place.
          content:
            application/json:
              schema:
                type: array
                items: {type: object, properties: {line: {type: string}, label: {type: string}, about: {type: string}}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/stream:
    parameters: [{$ref: "#/components/parameters/Room"}, {$ref: "#/components/parameters/LastEventID"}]
    get:
      summary: A room's latest threads, and the cards of one of them. Host or guest.
      parameters:
        - {name: thread, in: query, schema: {type: string}, description: "The id of a drill, branch or council."}
      responses:
        "200": {$ref: "#/components/responses/Cards"}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/pretests:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Pre-test a real statement. Host.
      description: It answers when the test is done, and keeps nothing. Give `about`, `scenario` or both. The limits are in pretest.md.
      parameters:
        - {name: format, in: query, schema: {enum: [json, html], default: json}, description: html is the page to forward.}
        - {name: facts, in: query, schema: {type: boolean, default: false}, description: Puts the private facts on that page.}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/PretestOrder"}}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/PretestOrder", description: "A `draft`, `about` or `know` part may be a file, and the last two may be repeated."}
      responses:
        "200":
          description: The result.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Pretest"}}
            text/html: {}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/knowledge:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The documents that the room's drills draw on. Host.
      responses:
        "200": {description: The documents., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Document"}}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Add documents or comments, as `kb add` and `kb opinions` do. Host.
      description: The reply says what became of each file; one that cannot be read does not hold up the others.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {$ref: "#/components/schemas/Uploads"}
                collection: {enum: [knowledge, opinions], default: knowledge}
                column: {type: string, description: The column of a table that holds the comments.}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/knowledge/search:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The best three passages, then the best three comments. Host.
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: The hits.
          content:
            application/json:
              schema:
                type: array
                items: {type: object, properties: {source: {type: string}, page: {type: integer}, text: {type: string}, sentiment: {type: string}}}
        default: {$ref: "#/components/responses/Error"}

  /api/rooms/{room}/knowledge/{document}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - {name: document, in: path, required: true, schema: {type: string}, description: Its id or its source.}
    delete:
      summary: Remove a document. Host.
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    Drill: {name: drill, in: path, required: true, schema: {type: string}}
    Request: {name: request, in: path, required: true, schema: {type: integer}}
    Room: {name: room, in: path, required: true, schema: {$ref: "#/components/schemas/RoomName"}}
    RoomQuery: {name: room, in: query, schema: {$ref: "#/components/schemas/RoomName"}}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      schema: {type: string}
      description: A request that repeats a caller's key in a room starts, casts or publishes nothing again.
    LastEventID:
      name: Last-Event-ID
      in: header
      schema: {type: integer}
      description: The last id that this stream sent, to go on after it. Any replica can take it up.

  responses:
    Error:
      description: |
        400 unreadable, 401 no valid token, 403 not for this role, 404 no such path or drill, 409 not at this point
        of the drill, 413 too large, 422 refused by the drill's rules, 429 too many, 503 restarting, no model or storage full.
      content: {application/json: {schema: {type: object, properties: {error: {type: string, description: A sentence for a person.}}}}}
    Answer:
      description: Done. This is what the bot would reply in chat.
      content: {application/json: {schema: {$ref: "#/components/schemas/Answer"}}}
    Mail:
      description: The message, once its reply has come. It has none if the drill ends first, or after 10 minutes.
      content: {application/json: {schema: {$ref: "#/components/schemas/Mail"}}}
    Cards:
      description: |
        Server-sent events, with a comment at least every 15 s:

        - `withheld`: for a guest while the thread's scenario is played again, a `reason`, and the drill to read `instead`.
        - `messages`: an array of Message, of about 32 KiB at most. One whose key is known replaces that message where
          it stands. A card has only the buttons that the caller may use.
        - `caught_up`: all the messages, and the outlook, that there are for now have been sent.
        - `private`, in a room's stream: a Message for the caller alone, with the result of a command that a restart
          interrupted. It is sent on each connection for an hour.
        - `outlook`: an Outlook, whenever it changes.
        - `inbox`: the caller's Inbox, whenever it changes, in a drill that uses one. A projector gets none.
        - `threads`, in a room's stream: an array of `{id, title, at}`, the newest first.
        - `gone`: the drill was deleted, or the token may no longer watch it.
      content: {text/event-stream: {}}

  schemas:
    Lang: {enum: [en, zh]}
    RoomName: {type: string, pattern: "^[a-z0-9][a-z0-9_-]{0,39}$", description: "Where optional, the token's own room, or `main`."}
    BallotID: {type: integer, description: "If given, the request is refused with 409 once that ballot has gone."}
    Venues: {type: array, items: {type: string}, description: The ids or names of the venues to address; all by default.}
    Uploads: {type: array, items: {type: string, contentMediaType: application/octet-stream}}

    Session:
      type: object
      properties:
        role: {enum: [owner, host, invited, guest, projector, facilitator]}
        room: {type: string}
        drill: {type: string}
        name: {type: string}
        lang: {$ref: "#/components/schemas/Lang"}
        offline: {type: boolean, description: No model is connected.}
        token: {type: string}

    Invitation:
      type: object
      properties: {id: {type: string}, token: {type: string}, url: {type: string, format: uri}, expires: {type: string, format: date-time}}

    Guest:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        seen: {type: string, format: date-time}
        here: {type: boolean, description: They had a page open in the last 45 seconds.}
        url: {type: string, format: uri, description: Makes whoever opens it this guest.}

    Scenario:
      type: object
      properties:
        key: {type: string}
        lang: {$ref: "#/components/schemas/Lang"}
        title: {type: string}
        organisation: {type: string}
        briefing: {type: string}
        personas: {type: integer}
        live: {type: boolean, description: It is written for a running clock. Any scenario can be played with one.}

    Outlook:
      type: object
      description: A council has no scenario, rounds or personas.
      properties:
        id: {type: string}
        lang: {$ref: "#/components/schemas/Lang"}
        status: {enum: [running, paused, finished, stopped]}
        facilitator: {type: string}
        facilitates: {type: boolean, description: The caller steers the drill.}
        backstage: {type: boolean, description: The caller may see its secrets.}
        scenario: {type: string}
        title: {type: string}
        standing: {type: string, description: What it is doing or waiting for.}
        input:
          type: object
          description: "What plain text means now: a wording, an answer to the press, or a remark to a council. Give it as the command's `text`."
          properties: {command: {type: string}, prompt: {type: string}}
        round: {type: integer}
        rounds: {type: integer, description: Left out in a live drill.}
        clock: {$ref: "#/components/schemas/Clock"}
        personas: {type: array, items: {$ref: "#/components/schemas/Persona"}}
        epilogue:
          type: object
          description: |
            Where the personas stand once what was hidden or promised has played out. A drill has one when it is
            over, if a round was played and its release had epilogues. The `epilogue` event says what came out.
          properties:
            stances: {type: object, additionalProperties: {type: number}, description: By persona id.}
            bands: {type: object, additionalProperties: {type: string}, description: The same in words.}
            mean: {type: object, properties: {from: {type: number}, to: {type: number}}}
            stakes:
              type: array
              description: Those that the drill put to the test.
              items: {type: object, properties: {title: {type: string}, won: {type: boolean}, outcome: {type: string}, reasons: {type: array, items: {type: string}}}}

    Clock:
      type: object
      description: Only a live drill has one. It takes the place of the clock card, which a stream's messages leave out.
      properties:
        time: {type: string, description: The simulated time of day., examples: ["08:14", "Day 2, 09:30"]}
        opens: {type: string}
        ends: {type: string}
        seconds: {type: integer, description: Simulated seconds since the opening.}
        length: {type: integer, description: Simulated seconds in the whole drill.}
        speed: {type: number, description: Simulated seconds to a real one.}
        running: {type: boolean, description: "False in a pause or an outage of the model, while personas answer, and at the end."}
        left: {type: string, description: "The time left, in words."}
        next: {type: string, description: "When silence becomes the answer, or why the clock stands still."}
        urgent: {type: boolean, description: The last quarter of the time to speak has begun.}
        promise: {type: string, description: The open promise that falls due first.}
        rumour: {type: string, description: The loudest one that is going round.}
        comments: {type: array, items: {type: string}, description: "Strangers' latest, the newest first."}
        volume: {type: object, description: "The posts so far, as in a File's `volume`, with no `rounds`."}

    Persona:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        avatar: {type: integer}
        monogram: {type: string}
        role: {type: string}
        role_name: {type: string}
        colour: {type: string}
        stance: {type: number, minimum: -1, maximum: 1}
        band: {type: string, description: The stance in words.}

    Ballot:
      type: object
      properties:
        id: {type: integer}
        round: {type: integer}
        phase: {enum: [voting, counting, tied, chosen, in_review, cleared, decided]}
        open: {type: boolean, description: "A and B have both arrived, and a vote would count."}
        options:
          type: array
          items:
            type: object
            properties: {letter: {type: string}, title: {type: string}, description: {type: string}, statement: {type: string}, reasoning: {type: string}}
        held_back: {type: boolean, description: A and B wait for the team to write a statement of its own.}
        awaited: {type: string, description: The name of the approver whom the winner waits for.}
        votes: {type: integer}
        tally: {type: object, additionalProperties: {type: integer}, description: Votes by letter; left out while a blind vote is open.}
        mine: {type: string, description: "The letter that the caller voted for, if any."}
        closes: {type: string, format: date-time}

    Party: {enum: [press, post, customer, staff, partner, regulator, board]}

    Request:
      type: object
      properties:
        id: {type: integer}
        from: {type: string}
        to: {type: string, description: "The id of the team role that has it now, or empty for the whole team."}
        text: {type: string}
        due: {type: number, description: Simulated minutes from the opening of the crisis.}
        state: {enum: [open, answered, overdue], description: One that was answered late is `answered`.}

    Mail:
      type: object
      properties:
        id: {type: integer}
        by: {type: string}
        text: {type: string}
        reply: {type: string}
        failed: {type: string, description: Why the reply is missing.}
        satisfied: {type: boolean}

    Source:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        minutes: {type: integer, description: Simulated minutes until it answers.}
        asked: {type: boolean}
        answer: {type: string}

    Inbox:
      type: object
      properties:
        head: {$ref: "#/components/schemas/Card"}
        waiting: {type: integer, description: How many items want an answer now.}
        items: {type: array, items: {$ref: "#/components/schemas/InboxItem"}, description: In the order of their deadlines.}

    InboxItem:
      type: object
      description: A request, or a message that the caller sent unasked.
      properties:
        key: {type: string}
        stage: {enum: [open, missed, sent, unsatisfied, done]}
        current: {type: boolean, description: It wants an answer or awaits a reply.}
        line: {type: string, description: A summary.}
        replies: {type: integer, description: How many of the caller's own messages have had one.}
        card: {$ref: "#/components/schemas/Card", description: Its first section sums it up.}

    Event:
      type: object
      properties:
        type: {type: string}
        at: {type: string, format: date-time}
        audience: {enum: [public, team, facilitator]}
        data: {type: object}

    Trace:
      type: object
      properties:
        name: {type: string}
        prompt: {type: string, description: "The start of the call's own part of its prompt."}
        reply: {type: object}
        usage: {type: object, properties: {calls: {type: integer}, input_tokens: {type: integer}, output_tokens: {type: integer}}}
        at: {type: string, format: date-time}
        took: {type: integer, description: Nanoseconds.}

    PretestOrder:
      type: object
      required: [draft]
      properties:
        draft: {type: string}
        about: {type: string, description: "What is public, and what the organisation has already said."}
        know: {type: array, items: {type: string}, description: What only the team knows.}
        scenario: {type: string, description: "A scenario whose briefing, facts and personas are used."}
        lang: {enum: [en, zh], description: By default that of the draft.}

    Pretest:
      type: object
      description: pretest.md explains each field.
      properties:
        lang: {enum: [en, zh]}
        offline: {type: boolean}
        model: {type: string}
        verdict: {type: string}
        sentences:
          type: array
          items:
            type: object
            properties:
              text: {type: string}
              flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        missing: {type: array, items: {type: object, properties: {criterion: {type: string}, why: {type: string}}}}
        headline: {type: string}
        questions: {type: array, items: {type: string}}
        reactions:
          type: array
          items:
            type: object
            properties:
              role: {type: string}
              verdict: {type: integer, minimum: -2, maximum: 2}
              name: {type: string}
              reply: {type: string}
              sharpest: {type: boolean}
        redline: {type: string}
        edits:
          type: array
          items:
            type: object
            properties:
              sentence: {type: integer, minimum: 1}
              action: {enum: [replace, cut, add]}
              text: {type: string}
              tells: {type: array, items: {type: string}}
              private: {type: boolean}
        notes: {type: array, items: {type: string}, description: "Which parts failed, or need a model."}
        usage: {type: object}

    Flag:
      type: object
      properties:
        kind: {enum: ["false", threat, blame, non_apology, blank, check, liability, promise]}
        cause: {type: string}
        why: {type: string}
        words: {type: string, description: "The part of the sentence concerned, if not all."}
        fact: {type: string, description: What the words were held against.}
        private: {type: boolean, description: That fact is not public.}
        when: {type: string, description: "A promise's time, in the draft's words."}

    Document:
      type: object
      properties:
        id: {type: string}
        source: {type: string}
        collection: {enum: [knowledge, opinions]}
        passages: {type: integer}
        added: {type: string, format: date-time}

    Order:
      type: object
      description: It has a line or a command.
      properties:
        line: {type: string, description: As typed in chat., examples: [/control pause]}
        command: {type: string, description: "As it stands in a button, menu or form."}
        args: {type: object, additionalProperties: {type: string}, description: "A form's fields, or a menu's choice under its arg."}
        drill: {type: string, description: "What the command addresses, in place of the room's main drill."}

    Answer:
      type: object
      properties:
        card: {$ref: "#/components/schemas/Card"}
        form: {$ref: "#/components/schemas/Form"}
        working: {type: boolean, description: "The card shows the progress of a long command, and its button cancels that."}

    Message:
      type: object
      properties:
        key: {type: string}
        kind: {type: string, description: The type of the event that it shows.}
        open: {type: boolean, description: It may yet change.}
        for_you: {type: boolean, description: It mentions the caller.}
        at: {type: string, format: date-time}
        time: {type: string, description: "The simulated time of day, in a live drill."}
        as: {type: object, description: The persona or advisor who speaks., properties: {name: {type: string}, avatar: {type: integer}, monogram: {type: string}, colour: {type: string}}}
        card: {$ref: "#/components/schemas/Card"}

    Card:
      type: object
      description: "Every string is plain text, never markup."
      properties:
        title: {type: string}
        sections: {$ref: "#/components/schemas/Sections"}
        cast: {type: array, items: {type: object, properties: {name: {type: string}, avatar: {type: integer}, monogram: {type: string}, colour: {type: string}, about: {type: string}}}}
        images: {type: array, items: {$ref: "#/components/schemas/File"}}
        files: {type: array, items: {$ref: "#/components/schemas/File"}}
        menu:
          type: object
          properties: {prompt: {type: string}, command: {type: string}, arg: {type: string}, choices: {$ref: "#/components/schemas/Choices"}}
        buttons: {type: array, items: {type: object, properties: {label: {type: string}, command: {type: string}, style: {enum: [primary, danger]}}}}
        footer: {type: string}
        colour: {type: string}

    File:
      type: object
      description: A private reply holds its files as `data`. A thread's message gives each one's `url`, which needs the same token.
      properties:
        name: {type: string}
        title: {type: string}
        alt: {type: string}
        data: {type: string, contentEncoding: base64}
        url: {type: string}
        volume:
          type: object
          description: The numbers in a round's chart of posts by the hour.
          properties:
            minutes: {type: integer, description: "The length of a bar, usually 60."}
            compressed: {type: boolean, description: A bar's height is drawn as the square root of its posts.}
            bars: {type: array, description: "Each bar's positive, neutral and negative posts.", items: {type: array, items: {type: integer}}}
            events: {type: array, items: {type: object, properties: {kind: {enum: [statement, leak, news, story]}, round: {type: integer}, hour: {type: number}, title: {type: string}}}}
            rounds: {type: array, items: {type: object, properties: {end: {type: number, description: The hour at which it ends.}, posts: {type: integer}, shares: {type: object}}}}

    Sections:
      type: array
      items: {type: object, properties: {heading: {type: string}, lead: {type: string}, quote: {type: string}, text: {type: string}, note: {type: string}}}

    Choices: {type: array, items: {type: object, properties: {label: {type: string}, value: {type: string}}}}

    Form:
      type: object
      properties:
        title: {type: string}
        command: {type: string}
        about: {$ref: "#/components/schemas/Sections"}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
        submit: {type: string}
        cancel: {type: string}
        lang: {type: string, enum: [en, zh]}

    Field:
      type: object
      properties:
        name: {type: string}
        label: {type: string}
        hint: {type: string}
        value: {type: string}
        long: {type: boolean}
        optional: {type: boolean}
        max_length: {type: integer, description: "The most characters that the command takes. Without it, only the request's size is limited."}
        choices: {$ref: "#/components/schemas/Choices"}
        upload: {type: boolean}
