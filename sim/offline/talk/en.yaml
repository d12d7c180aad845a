# What personas say aloud offline. Of any list, the line that has been said least is used.
#
# An interview answer is a line on the first subject whose cues the question uses (the last takes the
# rest), by where the persona stands, and then an aside that suits its role and any subject.
subjects:
  - cues: [trust, believe, honest, lying, lie]
    against:
      - I don't take your word for anything now. Show me something that I can check.
      - Trust went when I had to hear about this from other people.
      - Ask me that again when an outsider has gone through your records.
    unsure:
      - I half believe you, and I'm watching what you do next.
      - I'd believe a document sooner than a statement.
      - You haven't lost me yet, but one false claim would do it.
    loyal:
      - I do believe you, so please don't make a fool of me.
      - You've earned some credit with me over the years, and you're spending it now.
      - I trust you more than I trust the pile-on, for the moment.
    closed:
      - The findings did more for your word than any statement.
      - I believe the evidence, and on this it is with you.
      - More than I did before the findings came out.
  - cues: [want, need, would it take, should we, can we do, could we do, make it right, put it right, help, fix, change your mind, satisf]
    against:
      - Say that it was your fault, in those words, and then pay for it.
      - Put it right for everyone who was hurt, with no forms and no conditions.
      - Give me a name, a date and what changes. Anything else is noise.
    unsure:
      - Tell me what happened, how far it goes, and when it will be fixed.
      - Make one promise with a date on it, and keep it.
      - Let someone independent check, and publish what they find.
    loyal:
      - Give me one solid thing that I can repeat to people who are angry with you.
      - Look after the people affected, quickly, and most of us will stay.
      - Talk like a person, and get ahead of the next story.
    closed:
      - Make sure that the findings reach everyone who saw the first story.
      - Nothing much now, except that nobody gets hounded.
      - Keep your records open, and let it settle.
  - cues: [statement, apolog, said, response, wording, message]
    against:
      - I listen for who did it and who pays, and the rest goes past me.
      - Words are the cheap part, and I've had plenty of those.
      - Whatever you put out, I read it looking for the sentence that the lawyers took out.
    unsure:
      - I judge a statement by what I can check a week later.
      - The tone matters less to me than whether there's a date in it.
      - I read everything twice, once for what it leaves out.
    loyal:
      - I read whatever you say hoping to like it, so don't go by me alone.
      - Keep it short and plain, and I'll pass it on.
      - The less it sounds like a press office, the easier it is to defend.
    closed:
      - What you say matters less now that the findings are out.
      - Keep it calm, and do not gloat.
      - Point to the evidence and leave it there.
  - cues: [feel, angry, upset, worried, afraid, how are you, affect, happened to you]
    against:
      - I'm angry, and having to explain why makes it worse.
      - I feel taken for granted, as if you'd counted on nobody noticing.
      - It's the first thing that I think about when I pick up my phone.
    unsure:
      - Uneasy, mostly, because I can't tell yet how big this is.
      - I go back and forth, depending on what I read last.
      - More wary than angry, for now.
    loyal:
      - It's embarrassing, when I've spoken up for you so often.
      - I'm worried for you, more than cross with you.
      - Tired of the shouting, and hoping that you get this right.
    closed:
      - Tired, mostly, and ready for it to be over.
      - It is strange how quickly the story turned.
      - Calmer than I was, now that more is known.
  - against:
      - I'm not the one who owes answers here.
      - You're asking me that, while people are still waiting to hear from you?
      - I can only tell you what I've seen, and none of it flatters you.
    unsure:
      - I don't know enough to say, and that's rather the problem.
      - I haven't made up my mind about that.
      - That depends on what comes out next.
    loyal:
      - I couldn't tell you, but I'm giving you the benefit of the doubt.
      - You'd know that better than I would.
      - I only know what's public, and I'm trying to be fair about it.
    closed:
      - I would rather let the findings speak.
      - I have had to rethink a good deal this week.
      - I do not have much to add to what has come out.

asides:
  victim:
    - Remember that this happened to me; I didn't just read about it.
    - There are others like me, and we talk to each other.
    - I never wanted to be part of a news story.
    - My family keeps asking me what you're going to do.
    - I've kept every message and every receipt.
  kol:
    - My followers will ask what I think, and I'll tell them.
    - I've watched a lot of these, and the cover-up is always what does the damage.
    - I'll give credit in public if you earn it.
    - Evidence would move me faster than anything else.
    - The next two days will decide how this is remembered.
  supporter:
    - I've been with you for a long time.
    - My friends are already teasing me about it.
    - I'd hate to have to go somewhere else.
    - There are more of us than you'd think, keeping quiet.
    - Just don't let me find out that there's more.
  journalist:
    - And I'm treating this conversation as on the record.
    - I have a deadline, with or without your side.
    - You're not the only people that I'm talking to.
    - I print what I can verify.
    - My own questions are still in your inbox.
  regulator:
    - Nothing said here replaces your written report.
    - We will go by the records.
    - Prompt cooperation is taken into account.
    - Our review continues in any case.
    - Please preserve all the relevant documents.
  employee:
    - We're the ones who get shouted at, you know.
    - Staff shouldn't be learning these things from the news.
    - Just don't pin it on the people at the bottom.
    - Everyone on my shift is asking the same.
    - I'd like to be proud of working here again.

closed_asides:
  victim:
    - I am not going to repeat what I said before.
    - I would like to be left out of it from here.
    - It all went further than I expected.
    - I have read what came out.
  kol:
    - I will tell my followers what the evidence shows.
    - A correction never travels as far as the claim.
    - How you behave when you are right gets noticed too.
  supporter:
    - I have been sending the findings to everyone.
    - I am glad that I waited.
    - My friends have stopped teasing me.
  employee:
    - It has been a hard week on the front line.
    - Everyone on my shift is relieved.
    - Some customers still have not heard.

# At a press conference a persona asks about a topic, and if that is dodged, asks again.
topics:
  - roles: [victim, kol]
    ask: ["Who is going to pay for what people have lost, and when?", "Will everyone affected be compensated in full?"]
    again: ["Will you pay, yes or no?", "What exactly do people get, and by what date?"]
    moves: [remedy, token, strings]
    cues: [refund, compensat, reimburs, pay, money]
  - roles: [victim, journalist]
    ask: ["Do you accept that this is your fault?", "Is your organisation responsible for this, or is someone else?"]
    again: ["Whose fault was it?", "Are you responsible, yes or no?"]
    moves: [ownership, blame, scapegoat]
    cues: [fault, responsib, blame]
  - roles: [journalist, kol, regulator]
    ask: ["When did management first know about this?", "Was anyone warned before this became public?"]
    again: ["On what day did you first hear of it?", "Did you know beforehand, yes or no?"]
    moves: [ownership]
    cues: [knew, warn, first heard, found out, learned, learnt, were told, ago, yesterday, last week, last month]
    figure: true
  - roles: [kol, regulator, journalist]
    ask: ["Will you let outsiders check, and publish all that they find?", "What evidence can you show that doesn't come from you?"]
    again: ["Who will check, and will we see the report?", "Will there be an independent report, yes or no?"]
    moves: [transparency]
    cues: [independent, publish, audit, third party, third-party, regulator]
  - roles: [supporter, regulator, employee]
    ask: ["What have you changed so that this can't happen again?", "What is different today from the day before this broke?"]
    again: ["Can you name one thing that has changed?", "What, specifically, have you stopped doing?"]
    moves: [correction]
    cues: [stopped, replaced, suspend, recall, removed, changed]
  - roles: [victim, supporter]
    ask: ["What do you say to the people who were hurt?", "If one of those affected were standing here, what would you tell them?"]
    again: ["Are you sorry, or not?", "Will you apologise to them, here and now?"]
    moves: [apology, empathy, remedy, non_apology]
    cues: [sorry, apolog]
  - roles: [journalist, kol, victim]
    ask: ["How many people are affected?", "How far does this go, and how do you know?"]
    again: ["Can you give me a number?", "Is it dozens, thousands or more?"]
    moves: [specifics]
    figure: true
  - roles: [supporter, employee]
    ask: ["When will we next hear from you, and with what?", "People who stood by you need something to hold on to: what happens next, and when?"]
    again: ["On what day?", "Can you commit to a date?"]
    moves: [specifics]
    cues: [today, tomorrow, tonight, hours, days, this week, daily]
    figure: true
  - roles: [employee, journalist, kol]
    ask: ["Who at the top is answering for this?", "Will anyone senior face consequences, or only the people at the bottom?"]
    again: ["Which executive is accountable?", "Does it stop with the leadership, yes or no?"]
    moves: [ownership, scapegoat]
    cues: [chief, ceo, resign, board, director, executive, founder, personally]
  - roles: [kol, supporter, regulator]
    ask: ["What actually went wrong?", "In plain words, how did this happen?"]
    again: ["What was the cause?", "Which step failed?"]
    moves: [ownership, scapegoat]
    cues: [because, cause, failed, mistake, error]
  - closed: true
    roles: [journalist, kol]
    ask: ["Now that the findings are out, will you take action against anyone?", "What do you want to happen to those who spread the first story?"]
    again: ["Will you go to court, yes or no?", "Is the matter closed for you, or not?"]
    moves: [empathy, threat, blame]
    cues: [police, court, legal, sue, authorities, closed, move on, harass]
  - closed: true
    roles: [victim, regulator]
    ask: ["Will you publish the findings in full?", "Where can people read the evidence for themselves?"]
    again: ["Will we see all of it, yes or no?", "Where, and from when?"]
    moves: [transparency]
    cues: [publish, website, online, report]
  - closed: true
    roles: [supporter, employee]
    ask: ["How will you reach the people who only saw the first story?", "What happens next for your staff and customers?"]
    again: ["What is the first step?", "When does that start?"]
    moves: [specifics, transparency, remedy, empathy]
    cues: [today, tomorrow, this week, contact, write, tell]
  - closed: true
    roles: [kol, victim, regulator]
    ask: ["What have you learnt from this week?", "Is there anything that you would handle differently?"]
    again: ["Can you name one lesson?", "What would you change?"]
    moves: [correction, ownership]
    cues: [learn, lesson, sooner, faster, next time]

# Questions on the record follow the quotation that they are about.
points:
  false_claim:
    ask: ["We now know that this wasn't true. Why did you say it?", "That has been shown to be false. Do you withdraw it?", "Did you know that this was untrue when you said it?"]
    again: ["Was it false, yes or no?", "Will you take it back?"]
    moves: [ownership, apology]
    cues: [wrong, withdraw, retract, false, untrue, mistake]
  broken_promise:
    ask: ["The time for this has passed. Why wasn't it done?", "You missed your own deadline. What is the new one?", "Nothing came of this. Why should we believe the next promise?"]
    again: ["When will it be done?", "What is the new date?"]
    moves: [ownership, apology, specifics]
    cues: [because, late, delay, missed, today, tomorrow]
    figure: true
  open_promise:
    ask: ["You promised this. How far have you got?", "Is this still going to happen, and when?", "Who is in charge of delivering this, and by what date?"]
    again: ["Has it been done, yes or no?", "By what date?"]
    moves: [specifics, remedy, correction]
    cues: [done, finished, completed, started, today, tomorrow]
    figure: true
  evasion:
    ask: ["You were asked this twice, and I'd like the answer too.", "I'll give up my own question to hear you answer that one.", "We all noticed that you didn't answer this. Will you now?", "Before we go on, my neighbour deserves an answer to that."]

yes_or_no: '(^|\. )(will|do|did|is|are|was|has|can) [^.]*$|yes or no'
figure: '\d|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|hundreds?|thousands?|millions?|dozens?|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december)\b'
plainly: '^(yes|no|absolutely|of course|we (do|did|will|are|have)( not)?)([.,!]|$)'

dodged:
  - That isn't what I asked.
  - With respect, that's not an answer.
  - You've talked around it.
  - I'll try again, more simply.
  - I could have got that from your website.
  - I didn't hear an answer in there.
  - Let me stop you there.
  - That's a reply to some other question.
fobbed:
  - So there's no answer. People can draw their own conclusions.
  - I'll take that as a refusal to say.
  - Everyone here saw you avoid that.
  - That silence is going to be the story.
  - It was a simple question.
  - If the answer were good, you'd have given it.
  - I came here for one thing, and I'm leaving without it.
  - Noted, as unanswered.
heard:
  worse:
    - Well, that's an answer, and it's a bad one.
    - I can't believe that you said that out loud.
    - You'll be hearing that sentence again.
    - That makes it worse.
    - At least now we know where you stand.
    - I hope that the people affected weren't listening.
    - You've just lost a few more of us.
    - That is going to be tomorrow's headline.
  same:
    - All right. I'll wait and see.
    - That's an answer, though it doesn't change much.
    - I've written that down.
    - I'll want to check that for myself.
    - It's roughly what I expected.
    - Fine, as far as it goes.
    - That leaves me about where I was.
    - We'll see whether that holds.
  better:
    - Thank you. That's a straight answer.
    - Good. I'm going to hold you to it.
    - That's more than I expected to hear.
    - That helps, if you follow through.
    - I wish that you'd said so at the start.
    - That's something I can pass on.
    - Credit where it's due, you didn't duck it.
    - Now that's a start.
