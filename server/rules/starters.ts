/** Rules to copy from. Between them they show most of the language. */
export const STARTERS = [
  'Rule Manager first: If the sender of the message is my manager, then confirm the task and set the priority of the task to "high".',
  'Rule Careful with outsiders: If the sender of the message is outside my organisation, then ask me.',
  'Rule No more from them: If the sender of the message is "builds@example.com", then dismiss the task.',
  'Rule Outages: If the subject of the message contains "outage" or "incident", then set the priority of the task to "urgent".',
  'Rule Default deadline: If the due date of the task is not known, then set the due date of the task to 3 working days from now.',
  'Rule Invoices: If the subject of the message contains "invoice", then tell me "Check the order number" and remind me in 3 days.',
  'Rule Afternoon meetings: If the type of the task is "meeting", then schedule the meeting only between 13:00 and 16:00.',
  'Rule Free Fridays: Never schedule the meeting on Fridays.',
  'Rule Large meetings: If the number of attendees of the meeting is at least 5, then set the length of the meeting to 45 minutes and book a room.',
  'Rule Promises: If the type of the task is "commitment" and the due date of the task is known, then remind me 1 day before the due date of the task.',
  'Rule Morning check: Every weekday at 08:30, if there is a task whose due date is today, then tell me "Due today".',
  'Rule Report back: When a task is completed, if the originator of the task is my manager, then draft a reply "This is done."',
];
