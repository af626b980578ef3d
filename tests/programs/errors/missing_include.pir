.include 'nowhere.pasm'
