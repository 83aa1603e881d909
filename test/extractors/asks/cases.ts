import { client, type Envelope, lena, me, nora, omar } from './mail.ts';

/** A mail with its acts tagged, the tasks that it should give, and its headers where they matter. */
export type Case = [body: string, tasks: string[], envelope?: Envelope];

const team = { to: [me, omar, lena] };
const sent = { from: me, to: [omar] };

export const WORDINGS: Case[] = [
  [
    '{request} Could you please send the Q3 budget to the auditors by Friday?',
    ['Send the Q3 budget to the auditors @5'],
  ],
  ['{request} When you get a chance, forward me my signed contract, thanks!', ['Forward Nora their signed contract']],
  ['{request} Would you mind signing the lease before I leave?', ['Sign the lease before Nora leaves']],
  ['{request} I was wondering if you could book the caterer so that we can print the menu.', ['Book the caterer']],
  ['{request} I need you to renew the domain ASAP.', ['Renew the domain']],
  ['{request} Don’t forget to submit your timesheet by Thursday.', ['Submit your timesheet @4']],
  ['{request} I need the stock figures by Wednesday.', ['Send Nora the stock figures @3']],
  ['{request} Can I get a copy of the audit report?', ['Send Nora a copy of the audit report']],
  ['{request} I would appreciate your feedback on the draft policy.', ['Give Nora your feedback on the draft policy']],
  ['{request} Purchase order 8812 is awaiting your approval.', ['Approve Purchase order 8812']],
  ['{request} The fire log needs to be updated by 12 March.', ['Update the fire log @12']],
  ['{request} On Thursday please bring the projector.', ['Bring the projector @4']],
  ['{request} The tax return is due on Friday, so please sign it.', ['Sign the tax return @5']],
  [
    '{request} Please send us your invoice for our records.',
    ['Send Zoë your invoice for their records'],
    { from: client },
  ],
  ['{question} Robert, when does the lease end?', ['Answer Nora: when does the lease end?']],
  ['{question} Is this ok?', ['Answer Nora about “Logo draft”: is this ok?'], { subject: 'RE: Logo draft' }],
  ['{chase} Any news on the tender?', ['Update Nora on the tender']],
  ['{chase} Any update?', ['Update Nora about “Roof repair”'], { subject: 'RE: Roof repair' }],
  ['{chase} We are still waiting for the bank details.', ['Send Nora the bank details']],
  ['{request} If finance agrees, please release the payment.', ['Release the payment if finance agrees']],
  ['{request} Please ship the order once the deposit arrives.', ['Ship the order once the deposit arrives']],
  ['{request} If possible, please check if the van is insured.', ['Check if the van is insured']],
  [
    '{request} Please tell me as soon as possible if you can attend.',
    ['Tell Nora if you can attend (Budget day)'],
    { subject: 'Budget day' },
  ],
  [
    '{request} Please fill in the survey at https://forms.example/a?id=4 today.',
    ['Fill in the survey at forms.example @1'],
  ],
  ['{request} Please provided a short rationale.', ['Provide a short rationale']],
  ['{request} We need a volunteer to take the minutes.', ['Take the minutes']],
  ['{question} How many days can I carry into next year?', ['Answer Nora: how many days can I carry into next year?']],
  [
    '{request} Not yet, but when Legal agrees, send the contract to Zoë.',
    ['Send the contract to Zoë when Legal agrees'],
  ],
  ['{request} Pls. advise if you have other handouts', ['Advise if you have other handouts']],
  ['{request} PLEASE RETURN YOUR PARKING PASS TO RECEPTION.', ['Return your parking pass to reception']],
  ['{request} The only thing missing is your signed declaration.', ['Send Nora your signed declaration']],
  ['{request} It would help if someone on your side could confirm the address.', ['Confirm the address']],
  [
    '{request} Provided the references check out, go ahead and send the offer.',
    ['Send the offer provided the references check out'],
  ],
  ['{question} Have your duties changed?', ['Answer Nora: have your duties changed?']],
  [
    '{request} Please check the list you have provided for the auditors.',
    ['Check the list you have provided for the auditors'],
  ],
  ['{request} We are short of vans so let me know if the depot has spares.', ['Let Nora know if the depot has spares']],
  ['{request} Please forward to me a copy of the deed.', ['Forward to Nora a copy of the deed']],
  ['{request} Please plan to attend.', ['Attend (Safety briefing)'], { subject: 'Safety briefing' }],
];

export const REFERENTS: Case[] = [
  ['Attached is the supplier agreement. {request} Please sign it by Thursday.', ['Sign the supplier agreement @4']],
  ['The travel policy has changed a lot. {request} Could you take a look?', ['Look at the travel policy']],
  ['I have drafted a press release. {request} Please review.', ['Review the press release']],
  ['{request} Please approve the attached.', ['Approve “Q2 hiring plan”'], { subject: 'Q2 hiring plan' }],
  [
    '{request} Please handle.\n\n---------- Forwarded message ---------\nFrom: Zoë <zoe@client.example>\nDate: Mon, Mar 1, 2027 at 8:00 AM\nSubject: Broken pump\nTo: Nora <nora@corp.example>\n\nThe pump leaks.',
    ['Handle “Broken pump”'],
    { subject: 'Fwd:' },
  ],
  ['{request} Please send this report to Omar.', ['Send this report to Omar']],
  ['{request} Please add me to the mailing list.', ['Add Nora to the mailing list']],
  ['{request} Please let me know what you think.', ['Let Nora know about “Office move”'], { subject: 'Office move' }],
  [
    '{request} Please see the attached tender and let me know what you think.',
    ['Let Nora know about the attached tender'],
  ],
  ['Name badges have been requested by the venue. {request} Please send to Omar.', ['Send name badges to Omar']],
  [
    '{request} Can you deal with this one?\n\n-----Original Message-----\nFrom: Zoë\nSent: Monday, March 1, 2027 8:00 AM\nTo: Nora\nSubject: Quick question\n\nCould you send us the insurance certificate?',
    ['Deal with the insurance certificate'],
    { subject: 'FW: Quick question' },
  ],
  [
    'Two claims have been waiting for your approval for a week. {request} Please review.',
    ['Review two claims'],
    { subject: 'Expense claims' },
  ],
];

export const ONE_TASK_PER_ASK: Case[] = [
  [
    '{request} Please pay the invoice by Tuesday, update the ledger, and call the bank on Friday.',
    ['Pay the invoice @2', 'Update the ledger', 'Call the bank @5'],
  ],
  ['{request} Can you order the toner and also book the van?', ['Order the toner', 'Book the van']],
  [
    '{request} By Friday, please close the tickets and archive the logs.',
    ['Close the tickets @5', 'Archive the logs @5'],
  ],
  ['{request} Please review and approve the travel claim.', ['Review and approve the travel claim']],
  ['{request} Please sign the waiver and send it back by Wednesday.', ['Sign the waiver and send it back @3']],
  ['{request} Please send the budget and forecast.', ['Send the budget and forecast']],
  [
    '{request} Please ask Omar to call the plumber and pay the bill.',
    ['Ask Omar to call the plumber and pay the bill'],
  ],
  ['{question} Did the samples arrive? {request} Let me know.', ['Answer Nora: did the samples arrive?']],
  [
    '{question} Are we keeping the old logo? {question} Or did marketing pick another?',
    ['Answer Nora: are we keeping the old logo?'],
  ],
  [
    '{question} Who owns the kiosk contract? {question} When does the insurance lapse?',
    ['Answer Nora: who owns the kiosk contract?', 'Answer Nora: when does the insurance lapse?'],
  ],
  [
    '{request} Please read the incident report. {request} Send me your comments by Thursday.',
    ['Read the incident report @4'],
  ],
  [
    '{request} Your approval is required for the Leeds trip. {request} Please approve or decline it by March 9.',
    ['Approve or decline the Leeds trip @9'],
  ],
  ['{request} Could you send the floor plan? I need it by Friday.', ['Send the floor plan @5']],
  ['{request} Could you send the floor plan? {request} I need it by Friday.', ['Send the floor plan @5']],
  [
    '{request} Please send the rota. {request} Please book the hall. I need both by Thursday.',
    ['Send the rota @4', 'Book the hall @4'],
  ],
  ['{request} Please send the rota. I am away on Friday.', ['Send the rota']],
  [
    '{request} Please do the following by Friday:\n\n1. Renew the permit\n2. Email the landlord by Tuesday',
    ['Renew the permit @5', 'Email the landlord @2'],
  ],
  [
    '{request} Could you send me the following by Thursday:\n- the site survey\n- your insurance certificate',
    ['Send Nora the site survey @4', 'Send Nora your insurance certificate @4'],
  ],
  [
    '{request,promise} Send me the raw data and I’ll draft the summary by Friday.',
    ['Send Nora the raw data', 'Wait for Nora to draft the summary @5'],
  ],
  [
    '{request} Please update your laptop with these steps:\n1. {request} Open the settings\n2. {request} Click the button',
    ['Update your laptop with these steps'],
  ],
  ['{request} Tag the release and post the changelog.', ['Tag the release', 'Post the changelog']],
  [
    '{request} Please say whether you will attend the gala. {request} Return your response by Friday.',
    ['Say whether you will attend the gala @5'],
  ],
  [
    '{request} I need the slides by Tuesday and the budget by Friday.',
    ['Send Nora the slides @2', 'Send Nora the budget @5'],
  ],
  [
    '{request,question} Can you send me the contract, and also, what is the renewal date?',
    ['Send Nora the contract', 'Answer Nora: what is the renewal date?'],
  ],
  ['{request} Please take a few minutes out of your day, and complete the survey.', ['Complete the survey']],
  [
    '{question} Did you get a chance to look at the lease? {request} The landlord wants an answer by Wednesday.',
    ['Look at the lease @3'],
  ],
  [
    '{question} Who sets the credit limit? {question} Where do cash figures come from? {question} Which desk reports daily? {question} When does trading stop?',
    ["Answer Nora's 4 questions about “Risk policy”"],
    { subject: 'Risk policy' },
  ],
];

export const BESIDE_MEETINGS: Case[] = [
  ['{propose} Share the agenda by Wednesday and let’s grab an hour on Friday.', ['Share the agenda @3']],
  ['{propose} Can we talk next week? {request} Let me know what times work for you.', []],
  ['{propose} Shall we meet on Friday? {question} Are you free after lunch?', []],
  ['{propose,request} Could you set up a call with the vendor on Tuesday?', []],
  ['{propose} Can we meet on Friday? {request} Please bring the signed order.', ['Bring the signed order']],
  ['{accept} Tuesday at 4 please.', []],
  ['{propose} Shall we meet on Friday? {request} Let me know.', []],
  [
    '{move,request} Once the board has voted, could you publish the notice?',
    ['Publish the notice once the board has voted'],
  ],
];

export const OWNERS: Case[] = [
  ['{request} Bob, please order the badges.', ['Order the badges'], team],
  ['Hi Omar,\n\n{request} Please order the badges.', [], team],
  [
    '{request} Omar, please fix the printer. {request} Also restock the paper.\n\n{request} Rob - can you chase the courier?',
    ['Chase the courier'],
    team,
  ],
  ['{request} Can you sign the visitor form, Robert?', ['Sign the visitor form'], { to: [omar], cc: [me] }],
  ['{request} Please send Robert the minutes.', [], { to: [omar], cc: [me] }],
  ['{request} Lena, please draft the letter, and Robert, please approve the refund.', ['Approve the refund'], team],
  [
    'Actions:\n\n* {request} Omar to patch the server\n* {request} Robert to brief the board by Friday\n* {request} Legal to vet the terms',
    ['Brief the board @5'],
    team,
  ],
  ['Next steps\n- {request} Book the venue (Lena)\n- {request} Print the flyers (Robert)', ['Print the flyers'], team],
  [
    'Omar:\n- {request} Patch the server\n\nRobert:\n- {request} Brief the board\n- {request} Renew the lease',
    ['Brief the board', 'Renew the lease'],
    team,
  ],
  ['{request} RH: circulate the risk log\n{request} OS: chase the auditors', ['Circulate the risk log'], team],
  ['{request} I’d like Robert to review the tender.', ['Review the tender'], team],
  ['{request} Dave, please countersign the deed.', ['Countersign the deed']],
  ['{request} Dave, please countersign the deed.', [], team],
  ['{request} Can someone water the plants?', [], { to: [{ email: 'all-staff@corp.example' }] }],
  [
    '- {request} Omar: fix the gate. {request} Paint the fence too.\n- {request} Robert: pay the rent',
    ['Pay the rent'],
    team,
  ],
  [
    "Hi Omar,\n\n{request} Please rebuild the chart.\n\n{request} Robert (cc'd), would you mind granting access?",
    ['Grant access'],
    { to: [omar], cc: [me] },
  ],
  [
    '{promise} Recap: Omar will fix the login. {promise} Robert will prepare the demo by Wednesday.',
    ['Prepare the demo @3'],
    team,
  ],
  [
    '{request} Omar | Fix the login | Friday\n{request} Robert | Write the script | Wednesday',
    ['Write the script @3'],
    team,
  ],
];

export const PROMISES_AND_WAITS: Case[] = [
  ['{promise} I’ll send you my notes by Wednesday.', ['Send Omar your notes @3'], sent],
  ['{promise} I will renew the licence tomorrow.', ['Renew the licence (promised to Omar) @2'], sent],
  ['{promise} You’ll have the estimate on Thursday.', ['Send Omar the estimate @4'], sent],
  ['{request} Please send me your estimate by Friday.', ['Wait for Omar to send you their estimate @5'], sent],
  ['{question} Who signed the order?', ['Wait for Omar to answer: who signed the order?'], sent],
  ['{request} Lena, can you book the hotel?', ['Wait for Lena to book the hotel'], { from: me, to: [omar, lena] }],
  [
    '{request} Please confirm your attendance.',
    ['Wait for Omar and Nora to confirm their attendance'],
    { from: me, to: [omar, nora] },
  ],
  ['{promise} We will ship the spare parts on Friday.', ['Wait for Zoë to ship the spare parts @5'], { from: client }],
  ['{promise} Omar, I’ll send you the keys tomorrow.', [], { to: [omar], cc: [me] }],
  ['{promise} Leave the venue to me, I’ll have it booked by Friday.', ['Book the venue (promised to Omar) @5'], sent],
  [
    '{promise} I’ll review the draft and send you comments by Friday.',
    ['Review the draft and send Omar comments @5'],
    sent,
  ],
  [
    '{promise} Let me check with the warehouse and get back to you tomorrow.',
    ['Check with the warehouse (promised to Omar) @2'],
    sent,
  ],
  [
    '{request} Please wear your badge.',
    [],
    { from: me, to: Array.from({ length: 30 }, (_, n) => ({ email: `s${n}@corp.example` })) },
  ],
];

/** Worded like asks, and tagged as if the model had taken them for such. */
export const NO_TASKS: string[] = [
  '{request} Let me know if you have any questions.',
  '{request} If you need anything else, please call me.',
  '{request} Please do not hesitate to contact us.',
  '{request} Feel free to share this with your team.',
  '{request} Please find attached the minutes.',
  '{request} Please note that the car park is shut.',
  '{request} Please do not forward this.',
  '{request} No need to reply.',
  '{request} Have a great weekend!',
  '{request} Please join me in congratulating Lena.',
  '{question} How are you?',
  '{promise} I’ll keep you posted.',
  '{promise} I will be in Leeds on Friday.',
  '{request} Attached, please find our slides.',
  '{request} Please call w/any questions.',
  '{request} For full details, please visit our website.',
  '{request} To join the call, please use the number below.',
  '{request} Please keep these points in mind.',
];
