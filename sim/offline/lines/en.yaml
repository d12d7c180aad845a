# What personas say offline when their scenario gives them no line, or they have used them all.
#
# A post or a thought is one sentence made of a head and a tail. There are 11 heads, and 7 tails for
# each verdict, so 77 sentences: enough for 24 personas of one role over three rounds. The shorter
# lists fall back on those. Any head must fit any tail, and a tail must fit any scenario.
#
#   worse, same, better    the answer was taken that way; negative, neutral and positive in tone
#   against, loyal         where the persona stands, whatever the answer; negative and positive
#   confessed, exposed     a serious damaging fact has just come out; negative
#   shaken                 the same, from someone who has not turned against them; neutral
#   cleared                a serious fact in their favour has just come out
#
# Openers (good, grudging, bad) name the statement's most telling move ({move}) or quote it ({quote}).

space: " "
stop: "."
cite: "For context, from {source}: “{quote}”."

moves:
  ownership: a plain admission
  remedy: a real remedy
  correction: a concrete change
  apology: an apology
  transparency: some openness
  empathy: some concern for the people involved
  specifics: some detail
  information: a holding line
  reassurance: a request to take their word for it
  self_praise: a round of self-congratulation
  non_apology: an apology that admits nothing
  salad: a heap of buzzwords
  token: a token gesture
  minimising: an attempt to play it down
  self_pity: a plea for sympathy
  strings: help with strings attached
  instruction: an order about what to think
  stonewalling: a refusal to answer
  denial: a denial
  scapegoat: a scapegoat
  refusal: a flat no
  arrogance: a sneer
  blame: a finger pointed at the people complaining
  threat: a threat
  nothing: a statement that settles nothing
  silence: silence
  repeat: the same statement again

thoughts:
  worse:
    - They really went with {move}, and
    - I read that with my jaw tight, and
    - This is worse than I expected, and
    - Someone in a meeting approved {move}, and
    - They still think this is about their image, and
    - I gave them a chance to surprise me, and now
    - So that is who they are under pressure, and
    - All I will remember of this is {move}, and
    - They have misjudged the mood badly, and
    - It would have cost so little to do better, yet
    - My patience is running out, and
  same:
    - I am not sure that {move} changes anything, and
    - I have read it and feel no different, so
    - It could have been worse and it could have been better, and
    - There is not enough here to judge, so
    - They are buying time, and meanwhile
    - I looked for the part that matters and did not find it, so
    - So far it is only {move}, and
    - This leaves me where I was, and
    - I will hold my view for another day, because
    - Nothing here settles it, and
    - It reads like a first draft of an answer, and
  better:
    - I did not expect {move}, though
    - That was more than I thought they would say, but
    - Somebody there has understood, although
    - I feel my guard drop a little, but
    - It is hard to argue with {move}, even if
    - This is how they should have started, and yet
    - They may actually mean it, but
    - I will give them this one, though
    - I can work with {move}, but
    - For once I have little to pick at, although
    - That took some nerve, but
  bad_news:
    - So there was more to it, and
    - I keep going back to what has come out, and
    - This changes the whole picture, and
    - No statement can unsay this, and
    - It is worse than the first story, and
    - I had to read the news twice, and
    - The facts matter more than the wording today, and
    - I wonder what else we have not heard, and
    - This will be remembered for a long time, and
    - Now it all looks different, and
    - I did not think it went this deep, and
  good_news:
    - So the first story was not the whole story, and
    - The evidence points the other way, and
    - I had not expected the facts to help them, and
    - A lot of people spoke too soon, and
    - This takes some rethinking, and
    - It is hard to argue with evidence, and
    - The picture has turned round, and
    - The correction will travel slower than the claim, and
    - I am going over what I said earlier, and
    - That answers one big question, and
    - The news is on their side for once, and

# Sentences that anyone may add: the news, an overdue promise, a failed action, and the cost.
remarks:
  news:
    - "So now we know: “{quote}”."
    - "In case anyone missed it: “{quote}”."
    - "Today's news, in one line: “{quote}”."
  overdue:
    - And the time is up on “{quote}”.
    - We were also told “{quote}”, and that is overdue.
    - Nobody has heard any more about “{quote}”.
  botched:
    - And the plan, “{quote}”, went nowhere.
    - They could not even pull off “{quote}”.
    - Meanwhile “{quote}” has been tried, and has failed.
  costly:
    - Somebody has to pay for all this.
    - That statement has a price, and nobody has added it up.
    - Every claimant's lawyer will be reading that with a calculator.
    - They have conceded a lot before the bill is known.
    - Generous words, and they come straight out of the margin.

# Follow-ups while the accusation is open (neutral), once a fault is known (negative), and once cleared.
replies:
  heads:
    - To be frank,
    - As I see it,
    - For what it is worth,
    - Reading this, I think
    - Put simply,
    - In all honesty,
    - If you ask me,
    - With respect,
    - I have to say that
    - My own view is that
    - At this point,
  open:
    to_critic:
      - I hear the anger, and the useful next step is to keep every record you have.
      - your complaint deserves a direct answer with a name and a date on it.
      - I would keep what is on the record apart from what is only going around.
      - you are asking the right question, so keep asking it in those words.
      - they owe you an account of how far this goes.
      - I would judge them on what they do for you this week.
      - accounts like yours are why this needs an outside check.
    to_defender:
      - goodwill is fair enough, but it is not evidence.
      - your good experience and someone else's bad one can both be true.
      - I would wait for something checkable before vouching for them.
      - their friends help them most by holding them to their word.
      - try reading it as one of the people affected.
      - a good record raises the standard that they should be held to.
      - patience is reasonable only if it comes with a deadline.
  guilty:
    to_critic:
      - you were right to push, and what has come out is worse than the first story.
      - your anger is earned, because this was a failure of the organisation.
      - the record now backs you, and it is damning.
      - they owe you far more than a statement.
      - nobody can call you alarmist after what we have learnt.
      - this is bad enough that someone senior should answer for it.
      - people like you paid for their choices, which is inexcusable.
    to_defender:
      - loyalty cannot explain away what is now on the record.
      - they let down the people who trusted them most, you included.
      - the benefit of the doubt ran out when the facts came in.
      - a good past does not excuse a failure like this.
      - I cannot be that patient, knowing what we now know.
      - this was no stroke of bad luck, and they should not be let off.
      - they have not earned your patience.
  cleared:
    to_critic:
      - the worry was understandable, but the evidence now points elsewhere.
      - it is time to update on the findings.
      - the first story did not hold up as it was told.
      - any further criticism has to start from the new facts.
      - a correction deserves as many shares as the claim had.
      - nobody should be hounded over this, on either side.
      - I would read the findings before posting again.
    to_defender:
      - the evidence has come down on your side.
      - you can be pleased without anyone being hounded.
      - it was the findings that settled this, more than anyone's faith.
      - waiting for the facts has paid off.
      - the job now is to get the correction seen.
      - it was still right to ask the questions.
      - their name will take longer to clear than it took to damage.

roles:
  victim:
    heads:
      - Speaking as someone this actually happened to,
      - After the week I have had,
      - For those of us still dealing with the mess,
      - I talked it over with my family, and
      - I paid these people and trusted them, so
      - I have kept every receipt and screenshot, and
      - People keep asking how I am doing, and honestly
      - I never wanted to be part of this story, but
      - Having lost sleep over this,
      - I compared notes with others who were affected, and
      - From where I sit, on the receiving end,
    worse:
      - I am angrier now than on the day it happened.
      - it feels like being let down a second time.
      - I am taking my complaint as far as it will go.
      - they will not see another cent from me.
      - I am telling everyone I know to stay away.
      - it is clear that we are just a nuisance to them.
      - I am done waiting for them to do the decent thing.
    same:
      - I am no better off than I was before.
      - I still do not know what happens to people like me.
      - my complaint stays open.
      - I need more than this before I feel any different.
      - the question I started with is still my question.
      - I am still waiting for someone to get in touch.
      - it is far too soon to ask me to move on.
    better:
      - this is the first time I have felt heard.
      - I will admit it helps, though it does not undo anything.
      - I am willing to see whether they follow through.
      - some of the anger has gone out of me today.
      - I can call this a start, and I will hold them to it.
      - it is a relief not to have to fight for every word.
      - I am not ready to forgive, but I am listening.
    against:
      - I am nowhere near done with this.
      - they have lost me, and one statement will not change that.
      - I am still angry, and I have every reason to be.
      - words do not give back what this has cost.
      - I still would not trust them with anything that matters.
    loyal:
      - I feel they have treated me fairly.
      - I have no quarrel with them now.
      - I am ready to give them another chance.
    confessed:
      - hearing them admit it makes me feel sick.
      - it is worse than I thought, and that is by their own account.
      - owning up does not make it forgivable.
      - I am furious at what they have just admitted.
    exposed:
      - it is sickening to learn this from the news.
      - what has just come out is worse than anything I suspected.
      - I doubt they would ever have told us this themselves.
      - after today's revelation I do not believe a word from them.
    shaken:
      - what has come out has unsettled me.
      - I need this new information explained.
      - I do not yet know what to make of today's news.
    cleared:
      - I have seen the new findings, and I will not argue with them.
      - this is not what I had been saying, and I need to step back.
      - the findings change things, so I am taking down my earlier posts.
      - I have nothing to add to what has come out today.
    grudging:
      - I will grant them {move}.
      - Yes, there is {move} in there.
      - I did notice {move}, for what it is worth.
    good: ["At last, {move}.", "I had stopped hoping for {move}.", "So we do get {move}.", "“{quote}” is what I needed to hear.", "I keep rereading “{quote}”."]
    bad: ["After all this, we get {move}.", "I was hurt, and their answer is {move}.", "Imagine waiting this long for {move}.", "“{quote}”, they say, to people like me.", "I cannot get past “{quote}”."]
    private:
      - I just want my ordinary life back.
      - I am afraid everyone will move on before I am made whole.
      - I still feel foolish for having trusted them.
      - nobody there has asked how I am.
      - I do not know how long I can keep this up.
      - the others are counting on me not to go quiet.
      - I keep thinking how much worse it could have been.
  kol:
    heads:
      - Many of you asked for my view, and
      - Having followed cases like this for years,
      - Judged on the evidence so far,
      - Setting the noise aside,
      - By the usual tests of a crisis response,
      - I try to be fair in these things, and
      - Compared with how others have handled worse,
      - For anyone catching up,
      - Looking at substance rather than tone,
      - If I were advising their board, I would say that
      - My short assessment is that
    worse:
      - this turns an incident into a question of character.
      - they have handed their critics the next headline.
      - the response is now a bigger problem than the event.
      - this will be taught as an example of what not to do.
      - they are spending trust that they no longer have.
      - this all but invites a regulator to step in.
      - the people affected come last in their thinking.
    same:
      - the central questions remain open.
      - there is too little here to give credit or blame.
      - they have bought a day at most.
      - the next update will matter more than this one.
      - we still lack a cause, an owner and a date.
      - nothing yet can be checked from outside.
      - the verdict has to be incomplete.
    better:
      - this is a step in the right direction.
      - they have earned some credit, subject to delivery.
      - this gives the public something to hold them to.
      - it is a sounder response than most manage.
      - they seem to have grasped what is at stake.
      - this should take some heat out of the story.
      - the words are right and the test is now execution.
    against:
      - their credibility is still badly damaged.
      - the record counts heavily against them.
      - I cannot recommend trusting them yet.
      - the failure is bigger than any one statement can fix.
      - they remain a long way from putting this right.
    loyal:
      - they have handled this better than most.
      - the balance is still in their favour.
      - I see good reason to give them time.
    confessed:
      - what they have admitted is far worse than the original story.
      - candour does not shrink a failure of this size.
      - by their own account this was a serious failure of management.
      - the admission confirms the critics' worst suspicions.
    exposed:
      - what has come out today is damning.
      - this revelation turns an incident into a scandal.
      - the public should never have had to learn this from outsiders.
      - everything they have said must now be reread with suspicion.
    shaken:
      - today's revelation needs a full explanation.
      - the new facts change the questions that they must answer.
      - I am revising my view in the light of what has come out.
    cleared:
      - the new evidence is clearly in their favour.
      - the accusation does not stand as it was first told.
      - those who shared the claim should share the findings too.
      - today's findings deserve as much attention as the accusation had.
    grudging:
      - They do get a mark for {move}.
      - To be fair, there was {move}.
      - I note {move}, which is the least that was due.
    good: ["The part that counts is {move}.", "Credit where it is due for {move}.", "Worth noting: we got {move}.", "The key words are “{quote}”.", "Remember “{quote}”, because I will."]
    bad: ["Strip it down and you are left with {move}.", "What they chose was {move}.", "The takeaway today is {move}.", "“{quote}” is the line that will be remembered.", "Look closely at “{quote}”."]
    private:
      - my followers will remember if I call this wrong.
      - I suspect there is more to come out.
      - I must not sound as if I am on anyone's payroll.
      - what I really want is the underlying evidence.
      - whoever frames this first will frame it for good.
      - I have seen this pattern end both ways.
      - a measured take gets half the readers of an angry one.
  supporter:
    heads:
      - As someone who has liked them for years,
      - I have been sticking up for them all along, and
      - I know I am biased, but
      - My own experience has always been good, and
      - I want them to come through this, and
      - Friends keep sending me this story, and
      - I recommended them to half the people I know, so
      - Without joining the pile-on,
      - Trying to see both sides,
      - I do not usually post about these things, but
      - Speaking as one of the loyal ones,
    worse:
      - I cannot defend this.
      - they are making it very hard to stay on their side.
      - today I am simply embarrassed.
      - I expected far better of them.
      - I am starting to think the critics have a point.
      - this is not the outfit I thought I knew.
      - my benefit of the doubt is nearly used up.
    same:
      - I am going to wait for the full picture.
      - I think they deserve a little more time.
      - I wish they had given us more to go on.
      - I have not changed my mind either way.
      - I hope the next update says more.
      - it seems too early for a verdict.
      - I am staying put for now, with questions.
    better:
      - this is why I stuck with them.
      - I am glad to see them handle it properly.
      - I think they have earned a fair hearing.
      - I feel a lot better about backing them today.
      - this sounds like the people I thought they were.
      - I will happily share this one.
      - I really think they can put this right.
    against:
      - I cannot bring myself to defend them any more.
      - I still feel let down.
      - they have lost me for now.
      - I regret having vouched for them.
      - I am taking my custom elsewhere for a while.
    loyal:
      - I am still on their side.
      - I trust them to sort this out.
      - they still have my support.
      - I am not going anywhere.
      - I think they will come through.
    confessed:
      - it hurts to hear them admit this.
      - I defended them, and now they tell me I was wrong to.
      - what they have owned up to is not something I can excuse.
      - I feel let down by what they have just told us.
    exposed:
      - what has come out makes me feel like a fool.
      - I cannot defend what I read today.
      - learning this from the news really stings.
      - I never thought they were capable of this.
    shaken:
      - today's news has shaken me, and I need time to think.
      - I cannot pretend that what has come out is nothing.
      - I am not leaving yet, but this needs explaining.
      - I did not want this to be true.
    cleared:
      - today's findings are such a relief.
      - I am so glad that I waited for the facts.
      - I hope the findings travel as far as the accusation did.
      - it is good to see the evidence speak for them.
    grudging:
      - At least there was {move}.
      - I am holding on to {move}.
      - It helps a little to see {move}.
    good: ["There it is: {move}.", "Good to see {move}.", "I was hoping for {move}.", "“{quote}”, and good for them.", "Please read the part that says “{quote}”."]
    bad: ["I had hoped for better than {move}.", "I wish they had not gone with {move}.", "Who talked them into {move}?", "I winced at “{quote}”.", "Did they have to say “{quote}”?"]
    private:
      - I do not want to look like a fool for backing them.
      - I wonder what I would say if it had been me.
      - I need something to show the people who tease me.
      - I would hate to have to find somewhere else.
      - being loyal is getting tiring.
      - part of me dreads the next headline.
      - my name is tied to theirs more than I would like.
  journalist:
    heads:
      - An update for those following the story is that
      - After checking the record,
      - As of this filing,
      - Based on calls made today,
      - With my deadline approaching,
      - From the reporting so far,
      - Set against the timeline we have assembled,
      - According to people following the matter,
      - For tonight's edition,
      - Going back through my notes,
      - On what can be verified,
    worse:
      - the response raises more questions than it answers.
      - the handling has become the story.
      - those affected are reacting with fresh anger.
      - the gap between their account and others is widening.
      - more people are now willing to talk to us.
      - pressure for an outside inquiry is growing.
      - we will be asking who approved this approach.
    same:
      - who knew what, and when, is still unanswered.
      - there is no material change to report.
      - our written questions remain outstanding.
      - the number of people affected is still unconfirmed.
      - nobody has yet been offered for interview.
      - the cause has not been independently established.
      - the story stands where it stood before.
    better:
      - this is their most substantive response to date.
      - they have moved, and the move is on the record.
      - the early reaction is cautiously favourable.
      - some of our questions now have answers.
      - the focus shifts to whether they deliver.
      - their position is clearer than it was.
      - there is now something concrete to follow up.
    against:
      - their account still has serious holes.
      - the criticism shows no sign of easing.
      - confidence in the management remains low.
      - the record continues to count against them.
      - the damage to their name is still growing.
    loyal:
      - their account has held up so far.
      - the pressure on them is easing.
      - we have found nothing new against them.
    confessed:
      - their own admission reveals a far bigger failure than was known.
      - they have confirmed a serious lapse, and someone must answer for it.
      - the admission is the most damaging fact in this story so far.
      - what they concede today raises hard questions for the management.
    exposed:
      - today's revelation is seriously damaging.
      - the public had to learn this from someone other than the organisation.
      - the new facts point to a much deeper failure.
      - their earlier account now looks badly incomplete.
    shaken:
      - we are checking the new information.
      - the story has changed, and we have put fresh questions to them.
      - today's disclosure opens a new line of inquiry.
    cleared:
      - the new evidence supports the organisation.
      - the original claim is now contradicted, and we are updating our story.
      - the findings undercut the account that first went round.
      - our earlier reports will carry a note of today's findings.
    grudging:
      - The statement does contain {move}.
      - For balance, they offered {move}.
      - They also put {move} on the record.
    good: ["New today: {move}.", "The response includes {move}.", "Top line: {move}.", "On the record now: “{quote}”.", "The statement reads, in part, “{quote}”."]
    bad: ["Asked for answers, they offered {move}.", "Today's response amounts to {move}.", "The latest from them is {move}.", "Their exact words: “{quote}”.", "They did write “{quote}”, and I have checked."]
    private:
      - I still need a second source.
      - my editor wants a new angle by six.
      - the dates are what I should be checking.
      - somebody inside will talk sooner or later.
      - a rival desk is chasing the same lead.
      - what they left out interests me most.
      - I cannot afford a correction on this one.
  regulator:
    heads:
      - On the information now available,
      - Following a preliminary review,
      - In response to public enquiries, we note that
      - Without prejudice to any finding,
      - At this stage of our enquiries,
      - Having regard to the complaints received,
      - For the avoidance of doubt,
      - As the competent authority, we advise that
      - In the interest of those affected,
      - Further to our earlier notice,
      - Under the applicable rules,
    worse:
      - the response falls short of what is required.
      - the scope of our enquiries will be widened.
      - senior management will be asked to attend in person.
      - all relevant records must be preserved and produced.
      - enforcement options are under active consideration.
      - the organisation's conduct will weigh in any decision.
      - a written explanation is required without delay.
    same:
      - the matter remains under review.
      - further particulars have been requested.
      - no conclusion has been reached.
      - public statements do not replace a formal report.
      - a full timeline is still awaited.
      - complaints may continue to be lodged with this office.
      - the organisation's obligations are unchanged.
    better:
      - the steps announced are noted and will be verified.
      - cooperation of this kind will be taken into account.
      - the response is consistent with our expectations so far.
      - we will monitor delivery of what has been stated.
      - no further direction is needed today.
      - progress is acknowledged, and the review continues.
      - supporting evidence should now follow.
    against:
      - serious concerns remain unresolved.
      - the organisation has not yet shown that it can be relied on.
      - its conduct to date has been unsatisfactory.
      - enforcement action remains under consideration.
      - the shortcomings identified have not been made good.
    loyal:
      - the organisation continues to cooperate fully.
      - we have no further concerns at present.
      - its conduct to date has been satisfactory.
    confessed:
      - the conduct now admitted is a serious matter and will be investigated.
      - disclosure does not excuse the failure disclosed.
      - the admitted facts point to a serious lapse in duty.
      - those responsible for the admitted failure will be called to account.
    exposed:
      - the facts reported today are of serious concern.
      - this office should not have learnt of this from third parties.
      - a formal investigation of today's revelations is warranted.
      - the newly reported conduct is unacceptable.
    shaken:
      - the new information has been added to our review.
      - an explanation of the new facts has been requested.
      - today's disclosure will be examined.
    cleared:
      - the new findings weigh in the organisation's favour.
      - the evidence does not support the allegation as first made.
      - the public is asked to rely on the findings and not on rumour.
      - our assessment is being revised in the organisation's favour.
    grudging:
      - This office takes note of {move}.
      - Due weight will be given to {move}.
      - The record will also show {move}.
    good: ["This office notes {move}.", "The file now records {move}.", "We acknowledge {move}.", "The words “{quote}” have been placed on file.", "We take “{quote}” as the organisation's formal position."]
    bad: ["This office does not regard {move} as an adequate response.", "It concerns us to be met with {move}.", "The public is owed more than {move}.", "The assertion “{quote}” will be examined.", "We will seek the basis for the words “{quote}”."]
    private:
      - we will be asked why we did not catch this.
      - only the documents will settle it.
      - whatever we do here becomes the precedent.
      - the file has to stand up on appeal.
      - the rest of the sector is watching our response.
      - I have too few inspectors for a long fight.
      - my superiors want a briefing by morning.
  employee:
    heads:
      - Speaking only for myself, as someone who works there,
      - After another shift of taking the complaints,
      - From the inside,
      - Our team chat has been busy all day, and
      - I probably should not post this, but
      - As one of the people who has to face customers,
      - We found out when you did, and
      - I have given this place years, and
      - Down here where the work gets done,
      - My family asked me about work tonight, and I said that
      - Off the clock and off the script,
    worse:
      - we are the ones who will pay for this tomorrow.
      - I am ashamed to wear the badge today.
      - a lot of us are updating our CVs.
      - management has no idea what it is like out here.
      - I will not be repeating that line to anyone.
      - morale has never been lower.
      - it is getting hard to keep quiet.
    same:
      - we still have nothing useful to tell people.
      - we know no more than the public does.
      - tomorrow looks just like today.
      - everyone is waiting to see what the top floor does.
      - please remember that the front line did not choose this.
      - the questions keep coming and the answers do not.
      - we are keeping our heads down and carrying on.
    better:
      - I can finally look customers in the eye.
      - this is what many of us were pushing for.
      - the mood has lifted a little.
      - I have something honest to say when people ask.
      - it feels as if someone upstairs was listening.
      - we will do our part to make it real.
      - I am a bit prouder of the place than I was before.
    against:
      - I still do not trust the people upstairs.
      - we are still taking the blame for their decisions.
      - it is a miserable place to work just now.
      - a lot of us are still angry.
      - management has a long way to go with its own staff.
    loyal:
      - I still believe in this place.
      - I know how much care goes into our work.
      - the team is sticking together.
    confessed:
      - it is humiliating to see it admitted in black and white.
      - now that they have said it, we get to face the fury.
      - what they have admitted was never the front line's choice.
      - I am ashamed of what my employer has had to own up to.
    exposed:
      - it was bound to come out, and I am ashamed.
      - management let the news say what it would not.
      - today's story has made the job unbearable.
      - we are being shouted at over a decision that we never made.
    shaken:
      - today's news has left everyone very quiet.
      - we are all waiting to hear what this means for us.
      - nobody here knows what to say about the news.
    cleared:
      - the findings are a huge weight off all of us.
      - there was cheering when the news came through.
      - it is good to have evidence to show people at last.
      - we can hold our heads up after today's findings.
    grudging:
      - At least upstairs managed {move}.
      - I will give the bosses {move}.
      - It is something that they went with {move}.
    good: ["Upstairs actually signed off on {move}.", "We were hoping they would go with {move}.", "Glad the bosses managed {move}.", "I never thought I would see “{quote}” from our own side.", "Someone has pinned “{quote}” in the break room."]
    bad: ["So the official line is {move}.", "Management has left us holding {move}.", "Nobody asked the staff before going with {move}.", "They expect us to repeat “{quote}” with a straight face.", "You should have heard the break room at “{quote}”."]
    private:
      - I need this job.
      - I worry that one of us will take the fall.
      - I know more than I can safely say.
      - tomorrow I am the one who answers for it.
      - my colleagues deserve better than this week.
      - I wonder who is reading my posts.
      - I used to like telling people where I work.

# These replace a role's lists while a grave fault is known: nobody gushes, or calls them blameless.
disgraced:
  victim:
    same:
      - I am watching what they do, and forgetting nothing.
      - it will take months of this before I feel differently.
      - forgiveness is not on the table yet.
      - I will judge them when it has all been put right.
      - what they did stands, whatever comes next.
      - I am keeping my complaint open until the end.
      - I am listening, and that is all.
  kol:
    same:
      - repairing a failure of this size takes months.
      - the test now is delivery, checked from outside.
      - what has come out stays on the record, whatever follows.
      - it is far too early to speak of recovery.
      - accountability is still the open question.
      - one day's response cannot settle a matter this grave.
      - trust will have to be earned again from the start.
  supporter:
    same:
      - I am still coming to terms with what they did.
      - I want to forgive them, but I am not there yet.
      - I will not make excuses for them, and I have not left.
      - they have a lot to make up for.
      - I am watching to see whether they really change.
      - it will be a while before I recommend them again.
      - I am staying for now, with my eyes open.
    better:
      - they did wrong, and I think they are trying to repair it.
      - there is no excusing it, but I believe they can change.
      - I am willing to give them one more chance.
      - I can see a way back for them, though a long one.
      - I am glad they are facing what they did.
      - I still hope to be proud of them again.
      - they may yet earn my trust back.
    loyal:
      - they were in the wrong, and I still want them to come through.
      - I am sticking with them, without excusing any of it.
      - I believe they can do better than what they did.
  journalist:
    same:
      - the question now is who will answer for it.
      - we are still tracing who approved what.
      - the full cost has yet to be counted.
      - the fallout from the disclosure continues.
      - we will be checking each commitment against what is done.
      - an outside account of the failure is still awaited.
      - this story has some way to run.
  employee:
    same:
      - it will take a long time to live this down.
      - we are waiting to see whether anything really changes.
      - people still ask us about it all day.
      - we are doing the clean-up as best we can.
      - nobody here is celebrating.
      - the front line did not make those decisions.
      - we are taking it one shift at a time.

# These replace a role's lists once the accusation has been disproved. A victim's must suit both
# the accuser and someone who only believed them, so they neither claim a harm nor confess a hoax.
closed:
  victim:
    heads:
      - Having read the findings,
      - After everything that has come out,
      - I have had time to think, and
      - People keep messaging me, and
      - Looking back on this week,
      - I will keep this short, and say that
      - Now that more is known,
      - I have been quiet today, and
      - For those who are asking,
      - With the evidence public,
      - All things considered,
    worse:
      - I do not think that response helps anyone.
      - that was a poor way to answer.
      - they could have shown some grace.
      - that statement only keeps the quarrel going.
      - I did not like the tone of that at all.
      - they are making new trouble for themselves.
      - nobody comes out of that statement looking good.
    same:
      - I have nothing more to add.
      - I am stepping back from this.
      - I will leave the findings to speak.
      - I am not going to repeat what I said before.
      - I would like this to be over.
      - I will be slower to post next time.
      - I am logging off for a while.
    better:
      - that was a fair way to put it.
      - they have been more measured than I expected.
      - I have no complaint about that response.
      - I can accept that.
      - that seems a decent way to close it.
      - I appreciate the calm tone.
      - I am content to leave it there.
    against:
      - their own record still troubles me.
      - the other things that came out still look bad.
      - they have failings of their own to answer for.
      - I still do not think well of them.
    good:
      - I can see {move} in it.
      - They did offer {move}.
      - I have read the words “{quote}”.
    bad:
      - There was no need for {move}.
      - I did not expect {move} at this point.
      - They could have left out “{quote}”.
    private:
      - I wish I had said less.
      - I dread opening my messages.
      - I want people to stop looking at me.
      - I do not know what to tell the others.
      - it all got bigger than I expected.
      - I keep rereading my old posts.
      - I would like this week to end.
  kol:
    worse:
      - they are throwing away a case that the facts had won for them.
      - being right does not excuse answering like this.
      - this hands their critics a new grievance.
      - the response is now their only real problem.
      - they have mistaken vindication for a licence.
      - this will cost them the sympathy that they had gained.
      - it takes some effort to lose from here, and they are managing it.
    same:
      - the findings matter more than anything they say now.
      - the main question has been answered.
      - the story is winding down.
      - the lesson is to wait for evidence.
      - the correction still has to reach those who saw the claim.
      - there is little left to argue about.
      - what remains is to win back the doubters.
    better:
      - that is how to behave when the facts are with you.
      - they have the evidence and the right tone.
      - this should close the matter.
      - restraint has served them well.
      - they come out of this with credit.
      - their account has stood up.
      - they deserve to have their name back.
  supporter:
    same:
      - the findings are enough for me.
      - I am just glad that the worst is over.
      - I would like things to get back to normal.
      - I hope people read past the first headline.
      - there is not much more to say.
      - I will leave the arguing to others now.
      - it may take a while for everyone to catch up.
  journalist:
    worse:
      - their handling is drawing criticism despite the findings.
      - the response has opened a new controversy.
      - sympathy for them is draining away.
      - the tone of the statement is now the story.
      - they face fresh questions of their own making.
      - even their defenders are uneasy.
      - a story that was ending has been given new life.
    same:
      - the findings stand unchallenged.
      - we have updated our earlier reports.
      - attention is turning to how the claim spread.
      - nothing has emerged to alter the findings.
      - interest in the story is fading.
      - the effect on their business is still being counted.
      - the central question has been answered.
    better:
      - their account is borne out by the evidence.
      - the response has been well received.
      - opinion is moving back in their favour.
      - they appear to be putting the episode behind them.
      - their statement agrees with the findings.
      - the pressure on them has lifted.
      - even their critics have little to add.
  regulator:
    same:
      - the findings stand.
      - no further public action is advised.
      - the file is being brought to a close.
      - routine supervision continues.
      - unverified claims should not be passed on.
      - any new evidence may be sent to this office.
      - a summary of the findings will be kept on record.
  employee:
    same:
      - the phones are finally quieter.
      - we just want to get back to work.
      - some people still have not heard about the findings.
      - it has been a long week for all of us.
      - things are slowly getting back to normal.
      - we point people to the findings and carry on.
      - everyone is more tired than anything.

# These replace the lists of anyone who is there for the show, whatever their role.
amused:
  heads:
    - Not to make light of it, but
    - Watching from the cheap seats,
    - Popcorn in hand, I can report that
    - As a professional bystander,
    - I am only here for the comments, but
    - Speaking as someone with no stake at all,
    - Nobody asked me, but
    - Live from my sofa,
    - For those keeping score at home,
    - I should be working, but
    - In today's episode,
  worse:
    - they have found a rake and stepped on it.
    - the hole was deep enough, and they sent out for a bigger shovel.
    - somebody should take their keyboard away.
    - the jokes are writing themselves, and none is kind.
  same:
    - the plot has not moved much.
    - I give it three stars, and would scroll again.
    - the replies are better than the statement.
    - I have already forgotten what it said.
    - I am mostly waiting for the next drama.
  better:
    - they have ruined a good joke by being sensible.
    - that was annoyingly competent.
    - I came to mock and have nothing to work with.
    - somebody in that press office has earned a biscuit.
  against:
    - they are still the punchline.
    - this is still a slow-motion pile-up.
    - their name is now a word for messing up.
  loyal:
    - I have somehow ended up rooting for them.
    - they are the only adults in this thread.
    - they seem to be winning this one.
  confessed:
    - they have leaked their own scandal, and it is a bad one.
    - the villain has explained the whole plot.
    - that confession is too grim even for me.
  exposed:
    - there was a second scandal inside the first one.
    - the sequel is darker than the original.
    - the cupboard was all skeletons.
  shaken:
    - that is quite a plot twist.
    - the writers have raised the stakes.
    - this season just got longer.
  cleared:
    - the plot twist is that the facts are on their side.
    - half the internet is quietly deleting posts.
    - the pitchforks are going back for a refund.
  good:
    - Huh, {move}.
    - Did not have {move} on my bingo card.
  grudging:
    - Half a point for {move}.
    - Sure, they threw in {move}.
  bad:
    - Bold of them to go with {move}.
    - Putting “{quote}” on a T-shirt.

# What strangers say. A list under cleared, silence, caught or rumour replaces that under open.
# Jokes, hearsay, anger and the unaware are against the organisation; defence, blame and credit are for it.
strangers:
  open:
    joke:
      - "the social media intern at {org} is having the longest week of their life"
      - "somewhere a lawyer is billing by the comma for this"
      - "day one at the {org} PR department: “so what's the job like?” “oh, quiet mostly”"
      - "my new hobby is refreshing the {org} page with snacks"
      - "{org} really said “let's find out how trending works”"
      - "business schools are already printing the case study"
      - "their rivals' marketing teams just took the afternoon off"
      - "I've had breakups with a better comms plan"
    hearsay:
      - "my cousin knows someone there and says it's even messier on the inside"
      - "saw a screenshot saying there's more to come. can't find it now but it looked real"
      - "a friend of a friend says this isn't even the first time"
      - "people in my group chat are saying the bosses are panicking"
      - "heard a reporter is sitting on a much bigger story, just saying"
      - "someone on another thread said they're deleting comments"
    anger:
      - "Done with {org}. Not a boycott, I just don't want to any more."
      - "If one of us did this at work we'd be gone by lunch."
      - "They only ever care once it's trending. Every single time."
      - "I gave these people my money for YEARS."
      - "Words are free. Wake me when it costs them something."
      - "Told my whole family to go elsewhere. That's five of us gone."
      - "The people at the top will be fine. They always are."
      - "I'm not even surprised, and that's what makes me angry."
    unaware:
      - "Just saw this. How has {org} not said a word??"
      - "only now catching up. wow. and nothing from them, of course"
      - "My mum just forwarded me this. Is nobody going to answer for it?"
      - "Didn't read the thread, the headline was enough for me."
      - "First I'm hearing of it. Sharing so that everyone knows."
      - "late to this but are we all just letting {org} ignore it?"
    shrug:
      - "Everyone will have forgotten this by next week."
      - "Is there a company this hasn't happened to?"
      - "Muting this. I only came here for the cat videos."
      - "Not a customer, not my problem, but I'm staying for the comments."
      - "Can someone sum this up in one line? Actually, never mind."
      - "Outrage on Monday, discount code on Friday. You know how it goes."
      - "I'll wait for the documentary."
    question:
      - "Does anyone know whether this affects me, or only some people?"
      - "Is there an official page for updates? I keep finding screenshots."
      - "So who actually checks any of this?"
      - "Honest question: what should a customer do right now?"
      - "Has anyone independent confirmed either side?"
      - "Is there a number to call, or do we just shout here?"
    blame:
      - "Funny how the people complaining always have a camera ready."
      - "Somebody's after a payout. I said what I said."
      - "People will do anything for views these days."
      - "Could have taken it up with them privately. But no, straight online."
      - "Nobody takes any responsibility for themselves any more."
      - "Check who gained followers from this and you'll have your answer."
    defence:
      - "Never had a problem with {org}, and I'm not switching over one story."
      - "Everyone piling on has never had to run anything."
      - "Still better than the competition, sorry."
      - "Ordinary people work there. Maybe go easy."
      - "Can we wait for the facts before the bonfire?"
      - "They sorted me out in ten minutes once. I haven't forgotten it."
    credit:
      - "More than most companies would have said, to be fair."
      - "I was ready to be furious, and I'm only annoyed."
      - "Fine. If they follow through, I'm staying."
      - "At least it reads as if a person wrote it."
      - "Not perfect, but I've seen this handled far worse."
  rumour:
    hearsay:
      - "Heard from a friend who'd know: {rumour}"
      - "It's all over my group chats. {rumour}"
      - "Not confirmed, but they haven't denied it either. {rumour}"
      - "Sharing before it gets deleted: {rumour}"
    question:
      - "{question} That's all anyone wants to know."
      - "Still haven't seen this answered. {question}"
      - "Simple one for {org}. {question}"
  silence:
    joke:
      - "has anyone tried turning {org} off and on again"
      - "The statement from {org} is so short I can recite it:"
      - "shh, if we're quiet we might hear their PR team breathing"
    credit:
      - "I'd rather they got their facts straight than rushed something out."
      - "Saying nothing beats saying something stupid."
  caught:
    joke:
      - "{org} and the truth are taking some time apart"
      - "their last statement has aged like milk in a hot car"
      - "never once has “trust us” gone this well"
    anger:
      - "I could have forgiven the mistake. Not being misled about it."
      - "So which of their other statements should I believe?"
      - "They looked us in the eye and said that. Unbelievable."
    credit:
      - "It's bad, but I doubt that the people on the ground knew."
      - "At least it's all out now. Maybe they can start again."
  cleared:
    joke:
      - "everyone quietly deleting their posts from the other day"
      - "the internet owes {org} a fruit basket"
      - "pitchforks for sale, barely used"
    hearsay:
      - "someone told me the proof was paid for, make of that what you will"
      - "my neighbour says it's a cover-up and he's usually right"
      - "saw a video saying it's not the whole story"
    anger:
      - "Cleared or not, it put me off and I can't undo that."
      - "Fine, not this time. I still don't trust them."
      - "They could have saved us all a bad week by being clearer."
    unaware:
      - "Just saw the original post. Disgraceful. Why is nobody doing anything?"
      - "My aunt sent me this today. Never touching {org} again."
      - "How is {org} still in business after this?"
    question:
      - "Will the correction get half the views that the accusation did?"
      - "So does anyone answer for starting all this?"
    blame:
      - "Knew it from the start. Some people will say anything for attention."
      - "Hope whoever started this has to pay for it."
      - "And all the accounts that spread it have gone very quiet."
    defence:
      - "Told you. Buying extra this week."
      - "Think of the staff who got shouted at for nothing."
      - "Never doubted them. Well, for an hour, maybe."
    credit:
      - "I shared the first story, so I'm sharing this too. Sorry, {org}."
      - "I was wrong about this one."
      - "Good. Glad that it was looked into properly."
