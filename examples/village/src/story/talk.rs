//! Who says what, and what comes of it.

use warpweft::i18n::{Message, tr};
use warpweft::prelude::*;

use crate::{Item, Progress, Quest};

const PAY: u32 = 25;

/// One with whom the hero can talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect)]
#[expect(missing_docs, reason = "each is named for a trade")]
pub enum Person {
    Elder,
    Fisher,
    Baker,
}

/// A turn in a conversation.
#[derive(Clone, Debug, PartialEq, Inspect)]
pub(crate) enum Topic {
    Plea,
    Haggling,
    Promise,
    Refusal,
    Reminder,
    Thanks,
    Gossip(Person),
    Hunger,
    Offer,
    Bargain,
    Welcome,
    Sign(String),
    /// These two have screens of their own, and no words.
    Shop,
    Ending,
}

use Topic::*;

/// The conversation that is going on.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Talk(pub(crate) Option<Topic>);

impl Talk {
    pub(crate) fn raise(&mut self, topic: Option<Topic>, progress: &mut Progress) {
        topic.iter().for_each(|topic| topic.begin(progress));
        self.0 = topic;
    }
}

#[derive(Default)]
pub(crate) struct Speech {
    pub(crate) speaker: Option<Person>,
    pub(crate) pages: Vec<Message>,
    /// What the hero can answer, and where each answer leads.
    pub(crate) answers: Vec<(Message, Option<Topic>)>,
    /// What follows if there are no answers.
    pub(crate) next: Option<Topic>,
}

impl Person {
    /// By the name of a sprite file.
    pub(crate) fn called(name: &str) -> Option<Self> {
        [Self::Elder, Self::Fisher, Self::Baker].into_iter().find(|it| it.file() == name)
    }

    pub(crate) fn file(self) -> &'static str {
        ["elder", "fisher", "baker"][self as usize]
    }

    pub(crate) fn name(self) -> Message {
        match self {
            Self::Elder => tr!("Elder Maud"),
            Self::Fisher => tr!("Tobin the fisher"),
            Self::Baker => tr!("Pia the baker"),
        }
    }

    pub(crate) fn greeting(self, progress: &Progress) -> Topic {
        match (self, progress.quest) {
            (Self::Baker, _) => Welcome,
            (Self::Elder, Quest::Unasked) => Plea,
            (Self::Elder, Quest::ReturnTheBell) => Thanks,
            (Self::Elder, quest) if quest < Quest::Done => Reminder,
            (Self::Fisher, Quest::BringBread) if progress.bag.count(Item::Bread) > 0 => Offer,
            (Self::Fisher, Quest::AskTheFisher | Quest::BringBread) => Hunger,
            _ => Gossip(self),
        }
    }
}

impl Topic {
    /// What happens as it is raised.
    fn begin(&self, progress: &mut Progress) {
        match self {
            Haggling => progress.has_haggled = true,
            Promise => progress.quest = Quest::AskTheFisher,
            Hunger => progress.quest = Quest::BringBread,
            Bargain if progress.bag.take(Item::Bread) => {
                progress.bag.add(Item::Key);
                progress.quest = Quest::OpenTheChest;
            }
            Thanks if progress.bag.take(Item::Bell) => {
                match progress.has_haggled {
                    true => progress.earn(PAY),
                    false => progress.bag.add(Item::Pearl),
                }
                progress.quest = Quest::Done;
            }
            _ => {}
        }
    }

    pub(crate) fn speech(&self, progress: &Progress) -> Speech {
        let name = progress.name.clone().unwrap_or_default();
        let [elder, fisher, baker] = [Person::Elder, Person::Fisher, Person::Baker]
            .map(|who| move |pages| Speech { speaker: Some(who), pages, ..Speech::default() });
        let agree = || (tr!("I will bring it back."), Some(Promise));
        let decline = || (tr!("Not today."), Some(Refusal));
        match self {
            Plea => elder(vec![
                tr!("There you are, {name}. Listen. Do you hear the [color=accent]bell[/color]? Nor do I.", name = name),
                tr!("We locked it in the cave for the winter, and now the cave is full of [color=foe]jellies[/color]."),
                tr!("Without it, no boat will find us in the fog. Will you fetch it?"),
            ])
            .asking([agree(), (tr!("What does it pay?"), Some(Haggling)), decline()]),
            Haggling => elder(vec![tr!(
                "I had meant to give you something nicer. Very well: {count} coin."
                    | "I had meant to give you something nicer. Very well: {count} coins.",
                count = PAY
            )])
            .asking([agree(), decline()]),
            Promise => elder(vec![tr!(
                "Good. Tobin has the [color=accent]key[/color] to the chest. Look for a straw hat."
            )]),
            Refusal => elder(vec![tr!("The fog will wait. It always does.")]),
            Reminder => elder(vec![tr!(
                "If the jellies get the better of you, go home and rest. Yours is the red roof."
            )]),
            Thanks => {
                let reward = match progress.has_haggled {
                    true => tr!("Here is your pay. Count it if you must."),
                    false => tr!("Take this [color=accent]pearl[/color]. You never asked for a thing."),
                };
                let pages = vec![tr!("Our bell! And hardly sticky at all. Thank you, {name}.", name = name), reward];
                Speech { next: Some(Ending), ..elder(pages) }
            }
            Hunger => fisher(vec![
                tr!("The key? It is in one of my pockets. I cannot think which, on an empty stomach."),
                tr!("A loaf of Pia's [color=accent]bread[/color] might help. If you are short, she buys [color=accent]shells[/color]."),
            ]),
            Offer => fisher(vec![tr!("Is that bread that I smell?")])
                .asking([(tr!("It is for you."), Some(Bargain)), (tr!("It is mine."), None)]),
            Bargain => fisher(vec![
                tr!("Mm. Left pocket, of course. Here is your [color=accent]key[/color]."),
                tr!("The cave is up the path to the east. A jelly crouches before it leaps, so step aside."),
            ]),
            Gossip(Person::Fisher) => fisher(vec![tr!("Nothing is biting. I blame the hens.")]),
            Gossip(_) => elder(vec![tr!("I had forgotten how loud it is. Is it not lovely?")]),
            Welcome => baker(vec![tr!("Hello, {name}! Buying or selling?", name = name)])
                .asking([(tr!("Let me see."), Some(Shop)), (tr!("Just passing."), None)]),
            Sign(text) => Speech { pages: vec![Message::new(text.clone())], ..Speech::default() },
            Shop | Ending => Speech::default(),
        }
    }
}

impl Speech {
    fn asking(self, answers: impl Into<Vec<(Message, Option<Topic>)>>) -> Self {
        Self { answers: answers.into(), ..self }
    }
}
