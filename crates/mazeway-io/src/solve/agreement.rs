//! Hearing the other readings of a file before an answer is given.

use mazeway::{Outcome, Route};

use super::Solution;
use crate::maze::{Rival, Standing};
use crate::{Error, ErrorKind, Maze, Offer};

/// Two routes through a picture take the same way if their lengths differ by less than this share.
const SAME_LENGTH: f64 = 0.04;

type Answer = Result<Solution, Error>;

impl Maze {
    /// What `answer` gives for this reading, unless a rival that has a say gives something else.
    pub(super) fn agreed(&self, mut answer: impl FnMut(&Maze) -> Answer) -> Answer {
        let own = answer(self);
        if self.rivals.others.is_empty() || own.as_ref().is_err_and(|error| !depends_on_reading(error)) {
            return own;
        }
        let has_way = own.as_ref().is_ok_and(is_solved);
        let (mut dissent, mut other_ends) = (Vec::new(), Vec::new());
        for rival in self.rivals.others.iter().filter(|rival| rival.standing == Standing::Close || !has_way) {
            let Some(maze) = rival.maze()? else { continue };
            match answer(maze) {
                Ok(other) if rival.standing == Standing::Distant && !is_solved(&other) => {}
                Ok(other) if own.as_ref().is_ok_and(|own| self.agrees(own, maze, &other)) => {}
                Ok(_) => dissent.push(rival),
                Err(error) if !depends_on_reading(&error) => return Err(error),
                Err(error) if rival.standing == Standing::Close => {
                    let complete = error.offers().into_iter().filter(Offer::is_complete);
                    other_ends.extend(complete.map(|offer| rival.offer.clone().and(offer)));
                }
                Err(_) => {}
            }
        }
        match own {
            Ok(own) if dissent.is_empty() => Ok(own),
            Ok(own) if has_way => Err(self.disagreement("the way depends on how the file is read", &dissent, &own)),
            Ok(own) => Err(self.disagreement("whether there is a way depends on how the file is read", &dissent, &own)),
            Err(error) => {
                let mut complete: Vec<_> = error.offers().into_iter().filter(Offer::is_complete).collect();
                let later = complete.split_off(complete.len().min(2));
                let rivals = dissent.iter().map(|rival| rival.offer.clone());
                let offers: Vec<_> = complete.into_iter().chain(rivals).chain(other_ends).chain(later).collect();
                Err(if offers.is_empty() { error } else { error.offering(offers) })
            }
        }
    }

    /// Refuses a job that has no one answer to compare, if the reading has close rivals.
    pub(super) fn check_unrivalled(&self) -> Result<(), Error> {
        let close = || self.rivals.others.iter().filter(|rival| rival.standing == Standing::Close);
        if close().next().is_none() {
            return Ok(());
        }
        let offers = [&self.rivals.own].into_iter().chain(close().map(|rival| &rival.offer));
        Err(Error::ambiguous("the file can be read in more than one way").offering(offers.cloned()))
    }

    /// A maze is made to be solved, so a reading with no way is offered last.
    fn disagreement(&self, cause: &str, dissent: &[&Rival], own: &Solution) -> Error {
        let mut offers: Vec<_> = dissent.iter().take(Error::MAX_OFFERS - 1).map(|rival| rival.offer.clone()).collect();
        offers.insert(if is_solved(own) { 0 } else { offers.len() }, self.rivals.own.clone());
        Error::ambiguous(cause).offering(offers)
    }

    /// Whether the `own` answer is as good a one for the `rival` reading as the `other`, which is that reading's.
    fn agrees(&self, own: &Solution, rival: &Maze, other: &Solution) -> bool {
        let (Some(route), Some(other_route)) = (own.outcome.route(), other.outcome.route()) else {
            return own.outcome.status() == other.outcome.status();
        };
        let ends = |route: &Route| [route.start(), route.goal()];
        let meets = |end| ends(other_route).into_iter().any(|other| self.names(end, other));
        if self.is_picture() {
            return ends(route).into_iter().all(meets)
                && (route.cost() - other_route.cost()).abs() <= SAME_LENGTH * route.cost();
        }
        (self.unit, ends(route), route.cost()) == (rival.unit, ends(other_route), other_route.cost())
            && self.unit.cells_on_grid(route).all(|cell| !rival.grid.is_wall(cell))
    }
}

fn is_solved(solution: &Solution) -> bool {
    matches!(solution.outcome, Outcome::Solved(_))
}

fn depends_on_reading(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Ambiguous | ErrorKind::OffGrid | ErrorKind::BadEnd | ErrorKind::BadOption)
}
