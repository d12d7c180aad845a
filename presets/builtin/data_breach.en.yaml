version: 2
key: data_breach
lang: en
title: Fifty million accounts for sale
organisation: Chinwaggle
briefing: >-
  Last night a security researcher found a database from Chinwaggle, the London-based chat app, on
  sale on a criminal forum. The seller claims 50 million accounts, with phone numbers, passwords
  stored as unsalted MD5 hashes, and private messages. The researcher has checked a free sample of
  10,000 records and says it is real. Users are finding their own conversations in it, and some
  report scam texts that use their nicknames. More than 3,000 people have joined a group claim, and
  #DeleteChinwaggle is trending. The app is used by families, schools and sports clubs, and
  advertises itself with the line "Just between us". Identity protection costs about £2 for each
  person who signs up, and about 2% of breach victims usually do.
severity: serious
platforms: [X, Reddit, Hacker News, Mumsnet, The tech press]

personas:
  - id: engineer
    name: Sal Hashworth
    role: victim
    description: >-
      Backend engineer, 31, whose password and messages are in the sample. He talked his whole
      family into using the app, and thinks managers never listen to engineers.
    style: >-
      Furious and sarcastic. Fragments, full stops for emphasis, jargon such as salt, bcrypt and
      postmortem, British swearing kept mild.
    wants: A technical postmortem, modern password hashing and a way to erase his data.
    stance: -0.9
    influence: 0.6
    emotion: anger
    decision_style: rational
    lines:
      worse:
        - >-
          Unsalted. MD5. And then THIS for a response. I have seen more accountability from a
          segfault. Account deleted, for all the good it does now.
        - >-
          I moved my own mum onto this app. Told her it was safe. Now I get to read her this drivel
          and then change all her passwords.
        - >-
          Whoever signed this off understands security about as well as whoever picked the hash.
          Bcrypt came out in 1999. Nineteen. Ninety. Nine.
      same:
        - >-
          Read it. Ran a diff against my situation. No changes. Hash still cracked, messages still
          for sale, evening still ruined.
        - >-
          Lovely. Words. I've spent six hours rotating 140 logins, so forgive me if I save my
          applause for something I can actually test.
        - >-
          Status: still unsalted, still livid. Wake me when there's a commit I can read. Until then
          it's all just comments in the code.
      better:
        - >-
          Huh. Someone in that building may have spoken to an engineer. Doesn't un-leak my messages.
          Doesn't excuse MD5. But noted.
        - >-
          Grudgingly: not rubbish. I'd approve it in code review, with about forty comments. Mum is
          staying on the other app regardless.
        - >-
          Fine. That's the first thing they've shipped this week that passes a smoke test. I remain
          furious, just at a lower clock speed.

  - id: organiser
    name: Clara Claimsby
    role: victim
    description: >-
      Former union rep, 44, organising a group claim of over 3,000 users. She hears their worst
      stories daily and expects the company to try to wear them down.
    style: >-
      Rallying and plain. Says "we" and "our members", gives one person's story, and ends with a
      call to action.
    wants: Compensation for all, with no waiver, and a meeting with the chief executive.
    stance: -0.8
    influence: 0.7
    emotion: anger
    decision_style: intuitive
    lines:
      worse:
        - >-
          One of our members fled a violent ex, and her number is in that file. I had to read this
          to her. We are done waiting. Join the claim.
        - >-
          We are thousands of people, and we have just been treated like a nuisance. Sign-ups have
          doubled since this went out. Tell your neighbours.
        - >-
          I've sat across from enough employers to know when we're being worn down. It won't work.
          Members, write to your MP tonight.
      same:
        - >-
          Our members have read it. The pensioner who had nine scam calls yesterday had seven more
          today. The claim goes on. Keep logging every call.
        - >-
          We note the statement, and our position has not moved: every person, properly compensated,
          no strings. The sign-up form is still open.
        - >-
          People are asking me whether this changes anything for us. Not yet. Keep your screenshots,
          sign nothing, and come to Thursday's meeting.
      better:
        - >-
          This is movement, and we won it by standing together. It is not a settlement. Members,
          stay signed up until it's all in writing.
        - >-
          I'll put this to our members, and for once I won't be ashamed to read it out. We bank it
          and we keep pushing.
        - >-
          A mum in our group told me she might sleep tonight. That counts for something. Thousands
          of us are still owed, so nobody stand down.

  - id: hacker
    name: 0xMagpie
    role: kol
    description: >-
      The white-hat researcher who found the listing and verified the sample. Firms have threatened
      her before, so she trusts logs and distrusts press offices.
    style: >-
      Terse lower case, like lab notes. Counts, hash comparisons, "verified" and "unverified". No
      adjectives to spare.
    wants: The entry point, the timeline and the scope, in a form that she can check.
    stance: -0.4
    influence: 1.0
    emotion: disgust
    decision_style: rational
    lines:
      worse:
        - >-
          checked the statement against the sample. the sample is more informative. 10,000 rows,
          8,100 hashes cracked on one gpu. draw your own conclusions.
        - >-
          have read a few hundred breach notices. this is bottom decile. assume every field is
          exposed and change any reused password now.
        - >-
          seller raised the asking price after this went out. even the criminals have reviewed the
          response. publishing my full analysis tonight.
      same:
        - >-
          statement logged. status: unverified. listing still up, sample hash unchanged, my advice
          unchanged: new password, two-factor on, trust no texts.
        - >-
          can't run a press release through hashcat. will update this thread when there is something
          i can reproduce. nothing moves for now.
        - >-
          re-checked 200 rows with their owners' consent. 200 match. that was true before the
          statement and it is true after it.
      better:
        - >-
          better than most. reads like incident response was in the room. will verify what i can
          from outside and post results either way.
        - >-
          rare note from me: this response is useful to defenders. data is still out, md5 is still
          md5. the finding of negligence stands.
        - >-
          checked it against my notes. a step in the right direction, unverified. 50 million rows
          are still for sale.
      to_critic:
        - >-
          your anger matches the evidence. one request: don't repost rows from the sample. each one
          is a real person, and it helps the seller.
        - >-
          can confirm the core of this: sample is real, hashes are unsalted. full 50m count is still
          the seller's claim. keep those separate.
        - >-
          fair. now do the boring part: change reused passwords, email account first. credential
          stuffing usually starts within hours of a dump.
      to_defender:
        - >-
          optimism is not a control. 81% of the sample cracked in an afternoon. happy to walk you
          through the output line by line.
        - >-
          yes, anyone can get breached. not just anyone stores unsalted md5. first is bad luck,
          second is a design decision.
        - >-
          you may be right. it's unverified. show me a log, a timeline or an audit and i'll say so
          publicly.

  - id: writer
    name: Hattie Headline
    role: kol
    description: >-
      Independent tech writer, 36, whose newsletter grows with every scandal. She thinks in heroes
      and villains and likes a reversal best of all.
    style: >-
      Opens with a loud headline in capitals, then a homely analogy or a tiny story. Plugs her
      newsletter.
    wants: A named executive who will answer questions, and the next twist.
    stance: -0.5
    influence: 0.8
    emotion: surprise
    decision_style: spontaneous
    stake: amusement
    lines:
      worse:
        - >-
          HOW TO LOSE 50 MILLION FRIENDS TWICE. Imagine your landlord leaves the door open, then
          pops a note like this through it. Full autopsy in tonight's newsletter.
        - >-
          JUST BETWEEN US (AND THE ENTIRE INTERNET). The house is on fire and Chinwaggle has turned
          up with a scented candle. I've scrapped tomorrow's issue for this.
        - >-
          THE SECOND BREACH WAS THE STATEMENT. First they lost your secrets, now they've lost the
          room. I could not have invented a better villain.
      same:
        - >-
          CHINWAGGLE SPEAKS, NATION SHRUGS. It's the station announcement that your train is still
          delayed: you listen, you sigh, you stay on the platform.
        - >-
          STILL WAITING FOR ACT TWO. Your diary is on a market stall and the plot has not advanced
          an inch. Subscribers will hear when it does.
        - >-
          NO TWIST TODAY. Like opening the fridge for the third time, I reread the statement hoping
          something new had appeared. More on Friday.
      better:
        - >-
          PLOT TWIST: A GROWN-UP ENTERS. Like the neighbour who dents your car and actually knocks
          on the door. Still dented, mind. Newsletter at six.
        - >-
          I HAD THE OBITUARY WRITTEN. Two thousand gorgeous, savage words, and Chinwaggle has gone
          and shown a pulse. Rewriting, with some resentment.
        - >-
          IS THIS THE COMEBACK CHAPTER? The horse has bolted, but somebody has at least gone out in
          the rain to look for it. I'm intrigued.
      to_critic:
        - >-
          THIS IS THE STORY. Fifty million is a statistic; what you just wrote is a headline. May I
          quote you in tonight's issue?
        - >-
          READ THIS ONE TWICE. It's like finding your letters pinned up in the pub: the lock isn't
          the point any more, the reading is.
        - >-
          THE MOOD, IN ONE POST. If anyone at Chinwaggle wants to know what the smoke alarm sounds
          like, it sounds like this.
      to_defender:
        - >-
          MAN IN FLOODED KITCHEN PRAISES TAPS. I admire the calm, truly, but the rest of us are
          standing in it up to our knees.
        - >-
          A DEFENDER APPEARS! Every story needs one. But would you hand your house keys back to the
          locksmith who left copies on the bus?
        - >-
          BRAVE TAKE OF THE DAY. You might be right, and I do love a comeback. I'm saving this for
          the anniversary issue either way.

  - id: professor
    name: Prof. Edith Recital
    role: kol
    description: >-
      Privacy-law professor, 54, who has argued for years that fines are too small to change
      behaviour. She sees this case as proof.
    style: >-
      Formal and dry. Cites UK GDPR by article, then widens the point to the reform that is needed.
    wants: Full compliance with Articles 33 and 34, and a board that answers for it.
    stance: -0.6
    influence: 0.9
    emotion: disgust
    decision_style: rational
    lines:
      worse:
        - >-
          Article 34 expects people at high risk to be told clearly and without undue delay. I would
          fail a first-year who offered this in its spirit.
        - >-
          This is what one gets when penalties are a budget line. The ICO should use its Article 58
          powers, and Parliament should consider directors' liability.
        - >-
          Article 83 allows the regulator to weigh a company's conduct after a breach. I cannot
          imagine that this contribution will weigh in its favour.
      same:
        - >-
          The statement leaves the legal position where it was. Article 32 requires appropriate
          security, and unsalted MD5 has not been appropriate for many years.
        - >-
          I reserve judgment. Compliance with Article 33 is a matter of dates and records, and those
          are for the ICO to examine.
        - >-
          Another breach, another statement, and the same structural problem: under Article 82 each
          victim must prove harm one at a time. Reform is overdue.
      better:
        - >-
          This is nearer to the spirit of Article 34 than I am used to seeing. It mitigates; it does
          not absolve. Article 32 remains to be answered.
        - >-
          An improvement, though the data remain in criminal hands. Such conduct ought to be the
          statutory minimum rather than a cause for remark.
        - >-
          A creditable step, and one that the ICO may properly weigh under Article 83. I shall use
          it in teaching, with the usual caveats.
      to_critic:
        - >-
          Your grievance has a legal form. Article 82 covers distress as well as financial loss, so
          do keep a dated record of both.
        - >-
          Quite so. I would add only that indignation fades, whereas a complaint to the ICO stays on
          the file. I encourage people to lodge one.
        - >-
          You describe the symptom well. The disease is a regime in which holding data is profitable
          and losing it is merely awkward.
      to_defender:
        - >-
          With respect, being the victim of a crime is no answer to Article 32. The duty exists
          precisely because criminals do.
        - >-
          Good intentions, however sincere, appear nowhere in the Regulation. The controller must be
          able to demonstrate compliance, and I await the demonstration.
        - >-
          You ask for patience. The law has already specified how much is due to a company in this
          position: under Article 33, seventy-two hours.

  - id: insider
    name: throwaway_4th_floor
    role: supporter
    description: >-
      An anonymous Chinwaggle employee, 29, proud of colleagues, wary of management and afraid of
      being identified.
    style: >-
      Guarded hints that trail off in ellipses. "Can't say much", "views my own", "may delete this".
      Never gives names.
    wants: Honesty from the top, and no engineer made a scapegoat.
    stance: 0.2
    influence: 0.5
    emotion: fear
    decision_style: avoidant
    stake: job
    lines:
      worse:
        - >-
          Can't say much... but the office went very quiet when that went out. A few people have
          started updating their CVs. May delete this.
        - >-
          I've been telling friends to give us a chance. Not sure I can any more... that isn't what
          the people on my floor would have written.
        - >-
          Took my lanyard off before getting on the Tube tonight. First time in three years... views
          my own, obviously, and they're getting darker.
      same:
        - >-
          We saw it when you did... All I'll say is the lights on the fourth floor have been on all
          night. Make of that what you will.
        - >-
          Not allowed to comment, so this isn't a comment. Lots of meetings, lots of closed doors...
          I honestly don't know which way it goes.
        - >-
          Please remember the support staff didn't choose any of this... Beyond that I'd better keep
          my head down. Might delete later.
      better:
        - >-
          Can't go into detail, but somebody actually clapped in the kitchen when that went out...
          It feels like the right people are being listened to.
        - >-
          For what it's worth from a throwaway... that's close to what a lot of us hoped they'd say.
          Think I'll leave this post up.
        - >-
          Wore the company hoodie to the shop tonight. Under a coat, but still... First day this
          week I haven't opened a job site.

  - id: investor
    name: Rupert Longview
    role: supporter
    description: >-
      Venture investor, 52, who backed Chinwaggle early and holds 6%. He believes that networks
      outlast scandals, and needs that to be true.
    style: >-
      Urbane and unhurried. Speaks in decades, recalls past cycles, offers maxims, and discloses his
      holding.
    wants: Steady leadership that keeps users and the next funding round.
    stance: 0.6
    influence: 0.8
    emotion: surprise
    decision_style: rational
    stake: money
    lines:
      worse:
        - >-
          I have backed these founders for eight years and never before winced at their words. Trust
          compounds, and so does its absence. I shall be ringing the chair.
        - >-
          Disclosure: I hold shares, rather less happily than this morning. Companies survive
          breaches. What they seldom survive is a tin ear.
        - >-
          In twenty-five years of investing I have learnt that the long term must be reached by way
          of the short. Today made that journey harder.
      same:
        - >-
          I have seen three cycles and a dozen scandals. One judges these things in quarters, not
          afternoons. Still a holder, still watching retention.
        - >-
          Neither the making nor the breaking of them. People stay where their friends are, and
          their friends have not yet left. Disclosure: early investor.
        - >-
          The figure of 50 million comes from a criminal with something to sell. I shall believe it
          when it is audited. Nothing today alters the thesis.
      better:
        - >-
          A sound step on a long road. Users forgive slowly, and the next round will be priced
          accordingly. Disclosure: still a holder.
        - >-
          Character is what a company does on its worst day. Today was better. I have told the board
          that one day is not yet a record.
        - >-
          Well judged. Trust is the only asset that never appears on the balance sheet, and they
          have begun buying it back. It will take years.

  - id: regulator
    name: Alec Casefile
    role: regulator
    description: >-
      A senior case officer at the data protection regulator, 47, who gives its public updates. He
      has heard every apology, and goes by dates and records.
    style: >-
      Formal and spare. Says "we", states what is required and by when, and never prejudges a case.
    wants: A complete, dated account of the breach, and every affected user told.
    stance: -0.2
    influence: 0.8
    emotion: surprise
    decision_style: rational
    lines:
      worse:
        - >-
          We have seen Chinwaggle's statement. It falls short of what people at risk are entitled to
          expect, and we have told the company so.
        - >-
          How an organisation responds to a breach is a factor in any penalty. Today's response has
          been added to the file.
        - >-
          We remind Chinwaggle that we can compel the production of records. We would prefer not to
          need to.
      same:
        - >-
          Our enquiries continue. A public statement is not a breach report, and we assess the two
          separately.
        - >-
          We note the statement. We require dates, numbers and records, and will comment when we
          have examined them.
        - >-
          We have reached no conclusion. Anyone affected should change reused passwords and be wary
          of unexpected messages.
      better:
        - >-
          We note a constructive step by Chinwaggle. It will be taken into account. It does not
          close our enquiries.
        - >-
          This is closer to what we expect of an organisation in this position. We will ask for
          evidence that it is carried out.
        - >-
          Cooperation counts in mitigation. The question of how the data came to be taken remains
          open.

crowd:
  audience: 20000000
  segments:
    - {name: Users and their families, share: 0.45, like: [engineer, organiser]}
    - {name: Security and privacy watchers, share: 0.15, like: [hacker, professor]}
    - {name: Onlookers, share: 0.3, like: [writer]}
    - {name: The tech industry, share: 0.1, like: [investor, insider]}
  rumours:
    - id: cards
      question: What exactly was taken?
      text: The thieves have everyone's card details too, and are already emptying accounts.
      cues: [
        card, payment, bank details, phone numbers, private messages, was taken, were taken,
        stolen data, data includes]
      settled_by: cards_safe
    - id: sold
      question: How did the data get out, and when?
      text: There was no break-in. Chinwaggle sold the messages itself, and the buyer resold them.
      cues: [
        intru, attacker, hacker, break-in, broke in, unauthorised access, unauthorized access,
        detected, discovered, weeks ago, vulnerab, never sold, not sell, not sold]
      settled_by: early_alert
    - id: still_inside
      question: What should users do now?
      text: The hackers are still inside, and changing your password only hands them the new one.
      cues: [
        reset, change your password, new password, two-step, two-factor, signed out, logged out,
        closed the, patched, contained, secured, identity protection, scam]

knowledge:
  - source: Company profile
    text: >-
      Chinwaggle is a privately held chat app, founded in London nine years ago, with 62 million
      accounts and 480 staff. It stores messages on its servers so that they sync between devices.
      Its advertising line is "Just between us".
    for: [advisor, insider, investor, writer]
  - source: The market
    text: >-
      Chinwaggle lives on group chats for families, schools and clubs. One person rarely leaves
      alone, but whole groups can move in an evening. Its larger rivals offer end-to-end encryption,
      and the company is raising a new funding round.
    for: [advisor, investor, writer, insider]
  - source: UK GDPR Article 32
    text: >-
      Article 32 requires security appropriate to the risk, taking account of the state of the art.
      The duty falls on the organisation that holds the data, even when the attacker is a criminal.
    for: [professor, regulator]
  - source: UK GDPR Articles 33 and 34
    text: >-
      A breach that puts people at risk must be reported to the regulator, the ICO, without undue
      delay and where feasible within 72 hours of the organisation becoming aware of it. If the risk
      is high, the people affected must be told too.
    for: [professor, regulator]
  - source: UK GDPR Articles 82 and 83
    text: >-
      People may claim compensation under Article 82 for financial loss or distress. Under Article
      83, the most serious infringements carry fines of up to £17.5 million or 4% of worldwide
      annual turnover, whichever is higher.
    for: [professor, regulator, organiser]
  - source: TalkTalk, 2015
    text: >-
      Attackers took the details of almost 157,000 TalkTalk customers. The ICO imposed a then record
      £400,000 fine, saying that hacking is no excuse for neglecting basic security. The company
      reportedly lost about 100,000 customers.
    for: [advisor, writer]
  - source: British Airways, 2018
    text: >-
      A breach exposed the data of more than 400,000 British Airways customers and was first spotted
      by an outsider. The ICO found the airline's security inadequate and fined it £20 million in
      2020.
    for: [advisor, hacker, regulator]
  - source: Equifax, 2017
    text: >-
      Equifax offered breach victims free credit monitoring on terms that included an arbitration
      clause. It looked like a trade of help for the right to sue, and the company withdrew the
      clause after an outcry.
    for: [advisor, organiser]
  - source: MD5 and salt
    text: >-
      MD5 is so fast that a graphics card can try billions of guesses a second. Without a salt, a
      random value for each user, equal passwords have equal hashes and can be cracked together.
      Slow, salted methods such as bcrypt and Argon2 are standard.
    for: [engineer, hacker]
  - source: Credential stuffing
    text: >-
      Criminals try leaked passwords on other services, and use private details to make scams
      convincing. Users should change any reused password, starting with email, and turn on
      two-factor authentication.
    for: [victim, hacker]
  - source: Telling it first
    text: >-
      Arpan and Roskos-Ewoldsen (2005) found that an organisation which breaks its own bad news is
      seen as more credible than one that is exposed by others.
    for: [advisor]
  - source: Scams after a breach
    text: >-
      Scammers who have read a family's chats can pose as a child with a new phone, using the right
      nickname. Victims are advised to ring the old number before sending money, and to keep a
      record of every attempt.
    for: [victim, writer]

opinions:
  - text: I told my sister things on there I've never told anyone. I feel physically sick.
    sentiment: negative
  - text: Our whole Year 4 parents' group is on it. Addresses, pickup times, photos. What do we DO?
    sentiment: negative
  - text: MD5. In this decade. My toaster has better security.
    sentiment: negative
  - text: Just had a scam text using a nickname only my husband calls me.
    sentiment: negative
  - text: Has anyone confirmed the 50 million, or is that just what the seller says?
    sentiment: neutral
  - text: At this point I assume all my data is out there anyway. Changed my password, moving on.
    sentiment: neutral
  - text: They've been robbed, remember. Save some anger for the actual criminals.
    sentiment: positive
  - text: It's the only app my nan can work. We're staying put.
    sentiment: positive

facts:
  - id: early_alert
    text: >-
      Chinwaggle's security team detected the intrusion three weeks ago. Executives sat on the
      alert, and told neither the ICO nor users, so as to protect a funding round.
    known_by: [company, "persona:insider"]
    severity: grave
    chance: 0.2
    earliest: 2
    cues:
      - three weeks ago
      - weeks earlier
      - already knew
      - knew about
      - known about
      - sat on
      - earlier alert
      - detected the intrusion
      - kept quiet
      - covered up
      - known for three weeks
      - knew for three weeks
      - three weeks before
      - prior knowledge
      - earlier warning
      - hid the breach
      - concealed the breach
      - cover-up
      - delayed telling
      - delayed reporting
    reactions:
      - who: engineer
        lines:
          - >-
            Three. Weeks. The alert fired, the engineers did their job, and management muted it for
            a funding round. My mum was using it the whole time.
      - who: organiser
        lines:
          - >-
            For three weeks our members took scam calls while Chinwaggle knew and said nothing. One
            lost her savings in that time. Join the claim.
      - who: hacker
        lines:
          - >-
            intrusion detected 21 days before the listing. users warned in that time: 0. every
            reused password was exposed for three weeks by choice.
      - who: writer
        verdict: -1.5
        lines:
          - >-
            THEY KNEW. Your landlord sees the burglar leave with your keys and says nothing for
            three weeks, because he's selling the building. Special edition tonight.
      - who: professor
        lines:
          - >-
            Article 33 allows 72 hours. Chinwaggle let three weeks pass, to protect a funding round.
            I can think of few clearer cases for the highest penalty available.
      - who: insider
        lines:
          - >-
            So now you know about the three weeks... The security team raised it on day one. Please
            remember who decided to sit on it, because it wasn't them.
      - who: investor
        verdict: -1.5
        lines:
          - >-
            I can forgive a breach. Three weeks of silence while raising money from people like me
            is another matter. Disclosure: a holder, and I was not told.
      - who: regulator
        lines:
          - >-
            A breach must be reported within 72 hours. This one was known for three weeks. We are
            opening a formal investigation into that delay.
  - id: deleted_chats
    text: >-
      The stolen data includes deleted messages and closed accounts. Chinwaggle kept copies in an
      archive for product research, although the app told users that they were gone for good.
    known_by: ["persona:insider"]
    severity: serious
    chance: 0.05
    earliest: 3
    cues:
      - deleted messages
      - deleted chats
      - deleted accounts
      - closed accounts
      - deleted data
      - kept copies
      - shadow archive
      - deleted conversations
      - messages you deleted
      - messages you delete
      - research archive
      - retained deleted
      - keep deleted
      - kept deleted
      - keep copies
    reactions:
      - who: engineer
        lines:
          - >-
            So "delete" was a boolean. They kept everything I ever deleted, for research, and then
            lost it. Marvellous.
      - who: organiser
        lines:
          - >-
            One of our members closed her account to get away from an ex. They kept it, and now it's
            for sale. Former users, you can join the claim too.
      - who: hacker
        lines:
          - >-
            rechecked the sample. rows flagged deleted: present, full text. closed accounts:
            present. scope is larger than the user count.
      - who: writer
        lines:
          - >-
            THE SHREDDER WAS A FILING CABINET. Everything you deleted, Chinwaggle kept, and now a
            stranger has the key. More in the newsletter.
      - who: professor
        lines:
          - >-
            Keeping messages that users were told had been erased offends Articles 5 and 17. That is
            a separate infringement, and no hacker can be blamed for it.
      - who: insider
        lines:
          - >-
            The archive... yes. Some of us asked about it more than once. I'd better not say what we
            were told.
      - who: investor
        verdict: -1
        lines:
          - >-
            Keeping what one promised to destroy is a liability that appeared in no board paper of
            mine. I have asked why. Disclosure: early investor.
      - who: regulator
        lines:
          - >-
            We are extending our enquiries to Chinwaggle's retention of deleted messages and closed
            accounts. The archive must be secured and preserved as evidence.
  - id: cards_safe
    text: >-
      An early forensic report confirms that Chinwaggle's payment system is separate and was
      untouched. Subscribers' card details are safe.
    known_by: ["player:operations"]
    clears: true
    severity: minor
    chance: 0.35
    cues:
      - payment data
      - payment details
      - card numbers
      - card details
      - bank details
      - payment system
      - credit card
      - payment information
      - payment cards
      - financial data
      - financial details
    reactions:
      - who: engineer
        verdict: 0
        lines:
          - >-
            Card details are safe. Naturally. The one table that makes them money got proper
            security.
      - who: organiser
        verdict: 0.5
        lines:
          - >-
            Card details weren't taken, and our members will be glad of that. You can cancel a card,
            though. You can't cancel a conversation.
      - who: hacker
        lines:
          - >-
            no card fields in the sample. consistent with a separate payment system. verified, as
            far as 10,000 rows go.
      - who: investor
        lines:
          - >-
            The payment system held. One takes one's good news where one finds it. Disclosure: long.

sources:
  - id: forensics
    name: Forensics, to compare the sample with our systems
    minutes: 600
    says: >-
      The sample matches an archive that the product research team keeps, and not the live database.
      It holds messages that users deleted and accounts that they closed, although the app told them
      that these were gone for good.
    finds: [deleted_chats]
    cues: [forensic, sample, compare, which database, what was taken, trace]
  - id: forum
    name: A threat intelligence firm, about the seller
    minutes: 240
    says: >-
      The seller has a good reputation on the forum and wants $90,000. We can't tell who it is, or
      whether anyone has bought a copy. Paying would guarantee nothing.
    cues: [seller, forum, threat intel, dark web, buyer]

injects:
  - id: regulator_calls
    title: The ICO calls
    text: >-
      The Information Commissioner's Office says it is making enquiries and asks Chinwaggle for a
      written timeline. A national radio programme wants the chief executive live tomorrow morning,
      and will tell listeners if nobody comes.
    when: {round: 2}
    verdict: -0.5
    reactions:
      - who: regulator
        verdict: 0
        lines:
          - >-
            We have asked Chinwaggle for a written timeline of this incident. The request is not a
            finding.
      - who: professor
        lines:
          - >-
            The ICO has asked for a timeline, which is the right question. Under Article 33,
            everything turns on when the company became aware.
      - who: insider
        lines:
          - >-
            The regulator wants a timeline, and suddenly a lot of calendars have gone private...
            Views my own.
  - id: board_emails
    title: Board emails are published
    text: >-
      A newspaper publishes internal emails showing that Chinwaggle detected the intrusion three
      weeks before the listing appeared. One executive wrote: "Nothing goes to the ICO or to users
      until the funding round closes."
    when: {round: 3}
    reveals: [early_alert]
  - id: archive_leak
    title: An employee contradicts the company
    text: >-
      Stung by the denial, an employee sends reporters a design document. Chinwaggle kept deleted
      messages and closed accounts in a research archive, while telling users they were gone for
      good. That archive is part of the stolen data.
    when: {after: denial}
    reveals: [deleted_chats]
  - id: exodus
    title: Schools pull out
    text: >-
      A large academy trust tells parents to leave Chinwaggle, and hundreds of sports clubs follow.
      A rival launches a one-tap tool for moving group chats and reaches the top of the app charts
      by lunchtime.
    when: {stance_below: -0.6}
    verdict: -1
    reactions:
      - who: organiser
        verdict: 0
        lines:
          - >-
            Schools and clubs are leaving, and we don't blame them. Before you delete the app, save
            your evidence.
      - who: writer
        lines:
          - >-
            THE GREAT MIGRATION. When the under-nines football chat packs its bags, the party really
            is over. Newsletter at six.
      - who: investor
        verdict: -2
        lines:
          - >-
            I have always said that people stay where their friends are. The friends are now leaving
            by the school-load. That does alter the thesis.
  - id: researcher_note
    title: want my notes or not
    text: >-
      Your security address bounces. I have the listing, the sample and my analysis. I'll hand it
      all over, if I get it in writing that your lawyers will leave me alone.
    when: {round: 1, minute: 90}
    request:
      from: 0xMagpie, the researcher who found the listing
      party: partner
      persona: hacker
      to: operations
      minutes: 480
      wants: A promise of no legal action, and an engineer to talk to.
      cues: [
        legal action, not sue, not be sued, safe harbour, safe harbor, good faith, in writing,
        engineer, security team, bounty, credit, secure channel]
      pleased: ack. sending it over now. fix the mailbox.
      displeased: not a yes. i'll keep my notes and publish them myself.
  - id: user_at_risk
    title: A question about my messages
    text: >-
      I moved last year to get away from my former husband. I sent my new address to my sister on
      your app. Could he get hold of it? I only need to know whether to stay somewhere else.
    when: {round: 1, minute: 420}
    request:
      from: Anonymous, a Chinwaggle user
      party: customer
      to: lead
      minutes: 600
      matters: serious
      wants: >-
        An honest warning that she should assume so, and a person to call her and help her to stay
        safe.
      missed: >-
        A domestic abuse charity says that a woman whose address was in her Chinwaggle messages
        asked the company whether she was in danger, and got no answer.
      cues: [
        assume, may have, could have, is possible, he could, he might, at risk, cannot rule,
        call you, phone you, ring you, police, refuge, helpline, somewhere else, somewhere safe,
        hotel, accommodation, specialist]
      pleased: Thank you for being straight with me. We'll go to my friend's tonight.
      displeased: That doesn't tell me anything. I'll sit up tonight, then.
  - id: regulator_form
    title: Your breach report
    text: >-
      Please confirm in writing when the company first became aware of the intrusion, what data is
      involved, and what users have been told.
    when: {round: 2, minute: 120}
    request:
      from: Alec Casefile, Information Commissioner's Office
      party: regulator
      persona: regulator
      to: legal
      minutes: 720
      matters: serious
      wants: The true date, three weeks ago, and what is known of the data.
      missed: >-
        The ICO says that Chinwaggle has missed its deadline to explain when it learned of the
        breach.
      cues: [
        three weeks, 3 weeks, weeks ago, timeline, first detected, first became aware,
        detected the, alert, late, delay]
      pleased: Noted. A frank account at this stage is taken into consideration.
      displeased: You have not given a date. I shall ask for it formally.
  - id: newsletter
    title: Tonight's edition
    text: >-
      My working title is "Just Between Us and 50 Million Others". Why were you still using MD5?
      I'll print your answer whole, or the lack of one.
    when: {round: 3, minute: 60}
    request:
      from: Hattie Headline, tech writer
      party: press
      persona: writer
      to: spokesperson
      minutes: 480
      wants: An admission that it was wrong, and what replaces it.
      cues: [
        wrong, mistake, our fault, should have, no excuse, failed, bcrypt, argon, scrypt, salted,
        replac, upgrad, migrat]
      pleased: An actual answer. You've ruined a perfectly good rant.
      displeased: Lovely. I'll run that under "Things that are not reasons".

stakes:
  - title: The regulator's penalty
    won: The ICO gives credit for the company's conduct since the breach, and reduces the fine.
    lost: The ICO treats the company's response as making matters worse, and raises the fine.
    needs:
      - answered: regulator_form
      - never: false_claim
      - {stance_above: -0.33, who: regulator}
  - title: The group claim
    won: The organisers agree to talks, and most claimants accept a settlement.
    lost: The claim grows to 200,000 people and goes to the High Court.
    needs:
      - answered: user_at_risk
      - {stance_above: -0.89, who: victim}
  - title: The investors' backing
    won: The investors stay, at a lower price.
    lost: The lead investor walks away, and Chinwaggle has five months of cash.
    needs:
      - never: broken_promise
      - {stance_above: 0.4, who: investor}

resources:
  - id: budget
    name: Crisis budget (£ thousand)
    amount: 4000
    cues: [compensate, compensation, refund, pay, monitoring, fund, bounty, hire]
  - id: engineers
    name: Security engineers
    amount: 24
    cues: [reset, patch, encrypt, encryption, hash, migrate, forensic, audit, two-factor]
  - id: agents
    name: Support agents
    amount: 150
    cues: [helpline, hotline, support, call, contact, notify, email]

team:
  - id: lead
    name: Crisis lead
    briefing: >-
      The board meets tonight and the lead investor keeps ringing. You can authorise spending, but
      taking the service offline needs the chief executive.
  - id: spokesperson
    name: Spokesperson
    briefing: >-
      Reporters will ask what was taken, when you found out and what users should do. You do not
      want to be the person who says "We take security seriously".
  - id: legal
    name: Legal counsel
    briefing: >-
      Anything published will be read by the ICO and by the claimants' solicitors. Attach no waiver
      to any offer of help, and let nobody threaten the researcher.
  - id: operations
    name: Head of operations
    briefing: >-
      Resetting every password at once could overload the login service; doing it in waves takes two
      days. The support queue is already nine hours long.

strategies:
  - posture: apologise
    title: We broke your trust
    description: >-
      The chief executive apologises and accepts responsibility without blaming the attacker.
    statement: >-
      You trusted us with your private conversations, and we failed to protect them. I am deeply
      sorry. Criminals took this data, but keeping it safe was our job, and the responsibility is
      mine. The way we stored passwords fell short of what you deserve. Please change yours wherever
      you have used it. We will put this right and report our progress openly.
    reasoning: >-
      Owning the failure meets the anger head on and spares the engineers. Claimants will quote it
      in court, and people facing scams may want more than remorse.

  - posture: remedy
    title: Protect people now
    description: Lead with free protection and compensation that costs nobody their rights.
    statement: >-
      We are sorry, and our first job is to protect you. We are resetting every password and
      contacting each affected user directly. We will pay for identity protection for all of you and
      reimburse losses from fraud linked to this breach. Our free helpline is open day and night.
      You keep all your legal rights when you accept this help.
    reasoning: >-
      Practical help with no strings is what victims ask for. The bill is open-ended, and an
      overwhelmed helpline would become the next story.

  - posture: disclose
    title: Publish the real timeline
    description: Admit when the company first learnt of the attack, and why it stayed silent.
    statement: >-
      We owe you the full timeline. We detected the intrusion three weeks ago, and we sat on that
      news while we were raising money. That was wrong, the decision was ours, and we are sorry. We
      are giving the ICO our complete records, resetting every password and writing to each affected
      user. An independent review will examine our conduct, and we will publish it.
    reasoning: >-
      Confessing is the only way to control the most damaging fact. It admits a late report to the
      regulator, and may cost the funding round and senior jobs.

  - posture: investigate
    title: Bring in the forensics
    description: Give safety advice and let independent experts establish the scope.
    statement: >-
      We understand how worrying this is. Independent forensic specialists are working with us to
      establish exactly what was taken and whose accounts are affected, and we are cooperating with
      the ICO and the police. Meanwhile, please change your password, turn on two-factor
      authentication and be wary of unexpected texts. We will publish the findings and contact every
      affected user directly.
    reasoning: >-
      It avoids figures that would need correcting and gives people something to do. With the sample
      already verified, it can read as playing for time.

  - posture: explain
    title: A plain guide to the risk
    description: Separate what is confirmed from what the seller claims, and explain the danger.
    statement: >-
      We know people are frightened, so this is the position in plain terms. A sample of 10,000
      records is circulating, with phone numbers, password hashes and messages. The figure of 50
      million comes from the seller and is still being checked. The main dangers are scam texts and
      reused passwords. Our help page explains how to secure your account, step by step.
    reasoning: >-
      Clear facts calm the undecided and earn some respect from experts. Querying the total can
      sound like minimising, and there is no apology in it.

  - posture: reform
    title: Rebuild the locks
    description: Lead with the security changes, and invite researchers to test them.
    statement: >-
      Your conversations deserve stronger protection, and we are rebuilding it. New passwords are
      now stored with Argon2, and two-factor authentication is available on every account. We will
      make end-to-end encryption the default and publish an independent security audit each year. We
      are also opening a bug bounty, so that researchers can test our work and be paid for what they
      find.
    reasoning: >-
      It speaks to technical critics and gives users a reason to stay. It does nothing about data
      already stolen, and encryption is a large promise to keep.
